/* Keeps a game's stopwatch and deadline in line with how it stands, and with who is there. */
#ifndef INAROW_SERVER_CORE_GAMES_TIMERS_H
#define INAROW_SERVER_CORE_GAMES_TIMERS_H

#include "server/core/games/game.h"

/* The earliest moment at which something is due in it. */
Millis timers_next_due(const Hub *hub, const Game *game);

/* Brings the stopwatch and the deadline in line with how the game stands. */
void timers_rearm(Hub *hub, Game *game);

/* To be called when a player has come or gone. */
void timers_attend(Hub *hub, Game *game);

/* For a player whom a takeover has brought back. The clock stands for a while yet, unless the one
 * to move is there. */
void timers_attend_unasked(Hub *hub, Game *game);
/* See hub_excuse(). */
void timers_excuse(Hub *hub, Game *game, Side side, Millis silent, bool lost);

#endif
