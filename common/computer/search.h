/* Iterative-deepening alpha-beta, for the variants in which a line wins. */
#ifndef INAROW_COMMON_COMPUTER_SEARCH_H
#define INAROW_COMMON_COMPUTER_SEARCH_H

#include "common/computer/search_state.h"

/* The board must hold a stone. */
Point search_move(SearchState *state);

#endif
