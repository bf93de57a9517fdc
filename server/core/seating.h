/* Which game a peer is in. A seat outlives its connection; these tie and untie the two. */
#ifndef INAROW_SERVER_CORE_SEATING_H
#define INAROW_SERVER_CORE_SEATING_H

#include "server/core/world.h"

/* The peer must be in no game. With SIDE_NONE it watches. No one is told. */
void seating_attach(Peer *peer, Game *game, Side side);
/* No one is told. */
void seating_detach(Hub *hub, Peer *peer);
/* Gives an empty seat to the peer, with a new token. */
void seating_take(Hub *hub, Peer *peer, Game *game, Side side);

/* On purpose: a wait is cancelled, and a running game is resigned. */
void seating_leave(Hub *hub, Peer *peer);
/* The connection has ended: a running game or an invitation keeps the seat. */
void seating_drop(Hub *hub, Peer *peer);

#endif
