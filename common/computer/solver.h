/* Perfect play on small boards, in every variant: the quickest win, or else the longest defence. */
#ifndef INAROW_COMMON_COMPUTER_SOLVER_H
#define INAROW_COMMON_COMPUTER_SOLVER_H

#include "common/base/rng.h"
#include "common/rules/board.h"

enum { SOLVER_CELLS_MAX = 16 };

typedef struct Solver Solver;

/* To be freed with g_free(). */
Solver *solver_new(void);
Cell solver_move(Solver *solver, const Board *board, Rng *rng, int *score);

#endif
