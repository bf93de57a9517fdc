/* A puzzle is a game against the computer that is never stored or listed. */
#ifndef INAROW_SERVER_CORE_GAMES_PUZZLE_GAME_H
#define INAROW_SERVER_CORE_GAMES_PUZZLE_GAME_H

#include "server/core/base/context.h"
#include "server/core/games/game.h"

/* The peer leaves the game that it is in. Only a first try counts for its next difficulty. */
void puzzle_game_start(Hub *hub, Peer *peer, int number, bool is_first_try);

#endif
