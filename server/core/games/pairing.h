/* Brings a player into a game that waits. Rated waits meet the nearest rating, within a gap that
 * widens as they go on. */
#ifndef INAROW_SERVER_CORE_GAMES_PAIRING_H
#define INAROW_SERVER_CORE_GAMES_PAIRING_H

#include "server/base/token.h"
#include "server/core/games/game.h"

/* The peer takes the empty seat, and the game starts. It gets the seat that it wants, unless that
 * is SIDE_NONE. */
void pairing_join(Hub *hub, Peer *peer, Game *game, const Seat *wishes, Side wanted_seat,
                  const Claim *claim);

/* A rated wait that will have this seek at once, or NULL. */
Game *pairing_find_rated(const Hub *hub, const Seek *seek);
/* For a rated wait that has been queued: it looks for an opponent again and again. */
void pairing_keep_looking(Hub *hub, Game *game);

#endif
