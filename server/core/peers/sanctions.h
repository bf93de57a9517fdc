/* The operator's bans and silences. One that has run out counts for nothing, and is dropped at the
 * next change. */
#ifndef INAROW_SERVER_CORE_PEERS_SANCTIONS_H
#define INAROW_SERVER_CORE_PEERS_SANCTIONS_H

#include "server/core/base/context.h"

enum { SANCTIONS_MAX = 10000 };

/* NULL if none of that kind covers the endpoint. */
const Sanction *sanctions_find(const Hub *hub, SanctionKind kind, const Endpoint *endpoint);
const Sanction *sanctions_find_account(const Hub *hub, SanctionKind kind, Serial account);
/* Replaces one of the same kind and target. False if there are too many. */
bool sanctions_add(Hub *hub, const Sanction *sanction);
/* The one of the same kind and target. False if there was none. */
bool sanctions_lift(Hub *hub, const Sanction *like);

/* After any change, the edge gets the bans of addresses. */
void sanctions_tell_edge(const Hub *hub);

#endif
