/* The strongest computer player. An engine belongs to one thread, and its memory is bounded. */
#ifndef INAROW_COMMON_COMPUTER_HARD_H
#define INAROW_COMMON_COMPUTER_HARD_H

#include "common/base/rng.h"
#include "common/computer/effort.h"
#include "common/rules/board.h"

typedef struct Engine Engine;

Engine *hard_new(void);
void hard_free(Engine *engine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Engine, hard_free)

/* The game must still be open. */
Cell hard_move(Engine *engine, const Board *board, const Effort *effort, Rng *rng);
/* How well the colour of the next stone stands: above 0 is better, in no fixed unit. */
int hard_score(Engine *engine, const Board *board, const Effort *effort, Rng *rng);

#endif
