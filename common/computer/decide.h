/* What the computer does next, at any step of a game. */
#ifndef INAROW_COMMON_COMPUTER_DECIDE_H
#define INAROW_COMMON_COMPUTER_DECIDE_H

#include "common/computer/hard.h"
#include "common/rules/game_log.h"

/* Each gives a stone or a choice, without its times. */
GameEvent decide_random(const Board *board, Rng *rng);
GameEvent decide_easy(const Board *board, Rng *rng);
GameEvent decide_hard(Engine *engine, const Board *board, const Effort *effort, Rng *rng);

#endif
