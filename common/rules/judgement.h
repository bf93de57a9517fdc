/* What a review says of a move. */
#ifndef INAROW_COMMON_RULES_JUDGEMENT_H
#define INAROW_COMMON_RULES_JUDGEMENT_H

#include "common/rules/geometry.h"

typedef enum { FAULT_MISTAKE, FAULT_MISSED_WIN, FAULT_LOSING, FAULT_NONE } Fault;

typedef struct {
    int chance; /* that x wins after it, from 0 to 100, with a draw as half */
    Cell best;
    Fault fault;
} Judgement;

#endif
