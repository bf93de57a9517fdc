/* The two computer players that answer without a search. The game must still be open. */
#ifndef INAROW_COMMON_COMPUTER_SIMPLE_H
#define INAROW_COMMON_COMPUTER_SIMPLE_H

#include "common/base/rng.h"
#include "common/rules/board.h"

/* Each empty cell has the same chance. */
Cell simple_random_move(const Board *board, Rng *rng);

/* Takes a win, blocks a loss, and otherwise plays near the stones. In misere it avoids making a
 * line while it can. */
Cell simple_easy_move(const Board *board, Rng *rng);

#endif
