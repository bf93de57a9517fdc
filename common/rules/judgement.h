/* What a review says of a move. */
#ifndef INAROW_COMMON_RULES_JUDGEMENT_H
#define INAROW_COMMON_RULES_JUDGEMENT_H

#include "common/rules/geometry.h"

typedef enum { VERDICT_MISTAKE, VERDICT_MISSED_WIN, VERDICT_LOSING, VERDICT_NONE } MoveVerdict;

typedef struct {
    int chance; /* that x wins after it, from 0 to 100, with a draw as half */
    Cell best;
    MoveVerdict verdict;
} Judgement;

#endif
