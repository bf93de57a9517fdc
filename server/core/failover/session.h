/* A connection's session, as text from which another hub can take it up: a line for its name and
 * settings, then the requests that lead back to where it is. Servers of different releases read one
 * another's. */
#ifndef INAROW_SERVER_CORE_FAILOVER_SESSION_H
#define INAROW_SERVER_CORE_FAILOVER_SESSION_H

#include "common/base/json.h"
#include "common/protocol/failure.h"
#include "server/core/peers/peer.h"

void session_describe(const Peer *peer, GString *out);
/* For a request of the session that has been carried out. */
void session_note_return(Peer *peer, const cJSON *request);
/* For a request of the session that has failed. Unless it was optional, the peer must come anew,
 * and will then hear why. */
void session_give_up(Hub *hub, Peer *peer, const cJSON *request, const Failure *failure);
/* False for a line that is a request. */
bool session_take_settings(Hub *hub, Peer *peer, const PeerInput *line);

#endif
