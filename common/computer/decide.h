/* What the computer does next, at any step of a game. */
#ifndef INAROW_COMMON_COMPUTER_DECIDE_H
#define INAROW_COMMON_COMPUTER_DECIDE_H

#include "common/computer/hard.h"
#include "common/rules/game_log.h"
#include "common/rules/level.h"

/* Each gives a move or a step of the opening, without its times. */
GameEvent decide_random(const Board *board, Rng *rng);
GameEvent decide_easy(const Board *board, Rng *rng);
GameEvent decide_hard(Engine *engine, const Board *board, const Effort *effort, Rng *rng);

/* Whether the level's move takes long enough to need a thread and an engine. */
bool decide_needs_search(Level level);

/* At any level. Only the strongest takes all the time that it is given: the others count nodes, and
 * so play alike on every machine. */
GameEvent decide_at_level(Engine *engine, const Board *board, Level level, const Effort *effort,
                          Rng *rng);

/* Whether it thinks until its effort stops it. */
static inline bool decide_takes_its_time(Level level)
{
    return level == LEVEL_HARD || level == LEVEL_12;
}

#endif
