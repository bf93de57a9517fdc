/* A second solver, which counts stones in windows of five and shares no code with the prover. */
#ifndef INAROW_TESTS_UNIT_PUZZLE_CHECKER_H
#define INAROW_TESTS_UNIT_PUZZLE_CHECKER_H

#include "common/rules/board.h"

/* Names a move for the attacker, who has so many left. It is not trusted. */
typedef Cell Adviser(const Board *board, int moves);

/* Whether this move, and then those of the adviser, make five in time against every defence. */
bool checker_wins(Board *board, Cell move, int moves, Adviser *adviser);

/* The number of first moves that win by fours in time. */
int checker_count_wins_by_fours(Board *board, int moves);

#endif
