/* Names a forced win, as players would. */
#ifndef INAROW_COMMON_COMPUTER_TACTIC_H
#define INAROW_COMMON_COMPUTER_TACTIC_H

#include "common/rules/board.h"
#include "common/rules/judgement.h"

/* The line must be a proved win for the side to move. */
Tactic tactic_of(const Board *board, const AnalysisLine *win);

#endif
