/* When a game's times run out. Every answer is a moment on the hub's clock, or MILLIS_NEVER. */
#ifndef INAROW_SERVER_CORE_GAMES_CLOCKS_H
#define INAROW_SERVER_CORE_GAMES_CLOCKS_H

#include "server/core/games/game.h"

/* Starts or stops the stopwatch, to match who is there. */
void clocks_sync(Game *game, Millis now);
/* Charges the side to move for its time, and resets the stopwatch. */
void clocks_charge(Game *game, Millis now);
/* Gives the side to move back some of the time that it has spent on this move. */
void clocks_refund(Game *game, Millis span, Millis now);
Millis clocks_left(const Game *game, Side side, Millis now);

/* The computer sits down in a waiting game. */
Millis clocks_fill_at(const Game *game, const Policy *policy);
/* The side to move loses, by its clock, its days for the move or the turn timeout. */
Millis clocks_timeout_at(const Game *game, const Policy *policy);
/* The one player who is away loses their seat; in a tournament, both may. */
Millis clocks_grace_at(const Game *game, const Policy *policy);
/* A correspondence game that no one has joined lapses. */
Millis clocks_lapse_at(const Game *game);

/* A game with no one connected is given up. */
Millis clocks_unattended_at(const Game *game, const Policy *policy);

static inline bool clocks_timed(const Game *game)
{
    return game->stored.control.base_ms > 0;
}

#endif
