/* The computer in its seat. `random` and `easy` answer on the spot; `hard`, and so a hint, asks for
 * a search. A game has at most one search under way. */
#ifndef INAROW_SERVER_CORE_OPPONENT_H
#define INAROW_SERVER_CORE_OPPONENT_H

#include "server/core/world.h"

void opponent_seat(Seat *seat, Level level);
/* Does nothing unless it is the computer's turn. */
void opponent_take_turn(Hub *hub, Game *game);
/* Holds the peer's further requests until the hint is sent. */
void opponent_hint(Hub *hub, Peer *peer, const char *id);
/* Calls off the search. One who waits for it as a hint is told that it will not come. */
void opponent_stop(Hub *hub, Game *game);
/* A result that no one waits for any more is dropped. */
void opponent_take_result(Hub *hub, const SearchResult *result);

#endif
