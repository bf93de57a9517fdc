/* Lets peers in, or tells them why not, and sees them out. */
#ifndef INAROW_SERVER_CORE_GATE_H
#define INAROW_SERVER_CORE_GATE_H

#include "server/core/people/peer.h"

/* NULL if it is refused, and closed. */
Peer *gate_connect(Hub *hub, const Arrival *arrival);
/* For one that is still arriving. If it is refused, it is freed. */
void gate_check_address(Hub *hub, Peer *peer, bool trusted);
/* For a peer whose transport has become ready. One that is refused is freed. */
void gate_admit(Hub *hub, Peer *peer, bool trusted);
/* Closes the connection of a peer that is closing. */
void gate_finish(Hub *hub, Peer *peer);
/* Closes and frees a peer that was never let in. */
void gate_turn_away(Hub *hub, Peer *peer);

#endif
