/* The computer in its seat. `random` and `easy` answer on the spot; the others, and so a hint, ask
 * for a search. A game has at most one search under way. */
#ifndef INAROW_SERVER_CORE_GAMES_COMPUTER_H
#define INAROW_SERVER_CORE_GAMES_COMPUTER_H

#include "server/core/games/game.h"

void computer_seat(Seat *seat, Level level);
/* Its move, if it is the computer's turn and it answers on the spot; otherwise False. */
bool computer_decide(Hub *hub, Game *game, GameEvent *decision);

/* Holds the peer's further requests until the hint is sent. */
void computer_start_hint(Hub *hub, Peer *peer, const char *id);
void computer_send_hint(Hub *hub, const Game *game, Cell cell);
/* Calls off the search. One who waits for it as a hint is told that it will not come. */
void computer_stop(Hub *hub, Game *game);

#endif
