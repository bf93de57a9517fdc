/* How well a side stands, as a number. */
#ifndef INAROW_COMMON_COMPUTER_SCORE_H
#define INAROW_COMMON_COMPUTER_SCORE_H

#include <math.h>

enum {
    SEARCH_PLY_MAX = 96, /* moves ahead of the real board */
    SCORE_A_LOGIT = 300, /* it means odds of e to 1 */
    SCORE_WIN = 30000,   /* less the moves to it from the real board */
    SCORE_DECIDED = SCORE_WIN - 2 * SEARCH_PLY_MAX,
};

/* From 0 to 1, with a draw as a half. */
static inline double score_chance(int score)
{
    return 1 / (1 + exp(-(double)score / SCORE_A_LOGIT));
}

#endif
