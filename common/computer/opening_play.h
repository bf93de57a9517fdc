/* How the computer takes the steps of an opening. */
#ifndef INAROW_COMMON_COMPUTER_OPENING_PLAY_H
#define INAROW_COMMON_COMPUTER_OPENING_PLAY_H

#include "common/computer/hard.h"
#include "common/rules/game_log.h"

/* By rules of thumb. */
GameEvent opening_play_easy(const Board *board, Rng *rng);
/* By searches, which share the effort. */
GameEvent opening_play_hard(Engine *engine, const Board *board, const Effort *effort, Rng *rng);

#endif
