/* Iterative-deepening alpha-beta, for the variants in which a line wins. */
#ifndef INAROW_COMMON_COMPUTER_SEARCH_H
#define INAROW_COMMON_COMPUTER_SEARCH_H

#include "common/computer/search_state.h"
#include "common/rules/judgement.h"

/* The board must hold a stone. */
Point search_move(SearchState *state);

/* After search_move(): the moves that it expects, from this first one on. */
void search_variation(SearchState *state, Point first, Variation *variation);

#endif
