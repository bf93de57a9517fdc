/* What the computer does next, at any step of a game. */
#ifndef INAROW_COMMON_COMPUTER_DECIDE_H
#define INAROW_COMMON_COMPUTER_DECIDE_H

#include "common/computer/hard.h"
#include "common/rules/game_log.h"

/* Each gives a move or a step of the opening, without its times. */
GameEvent decide_random(const Board *board, Rng *rng);
GameEvent decide_easy(const Board *board, Rng *rng);
GameEvent decide_hard(Engine *engine, const Board *board, const Effort *effort, Rng *rng);

/* A player who errs as people do. It sees only a short way ahead, and now and then it looks only at
 * the last threat: it still makes and stops a line, but may overlook an open three. */
typedef struct {
    int nodes;
    int lapses;                         /* in a hundred moves */
    bool (*should_stop)(void *context); /* as in an Effort */
    void *context;
} Skill;

extern const Skill SKILL_MEDIUM, SKILL_STRONG;

GameEvent decide_with_skill(Engine *engine, const Board *board, const Skill *skill, Rng *rng);

#endif
