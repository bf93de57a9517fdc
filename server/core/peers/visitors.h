/* A guest on the page has several connections. Each names its visitor, so that `who` counts one
 * guest. */
#ifndef INAROW_SERVER_CORE_PEERS_VISITORS_H
#define INAROW_SERVER_CORE_PEERS_VISITORS_H

#include "server/core/peers/peer.h"

/* In place of any other. */
void visitors_add(Hub *hub, Peer *peer, const char *visitor);
void visitors_remove(Hub *hub, Peer *peer);

#endif
