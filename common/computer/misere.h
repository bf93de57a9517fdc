/* Alpha-beta for misere on larger boards, where the game goes to whoever keeps a safe cell longest.
 */
#ifndef INAROW_COMMON_COMPUTER_MISERE_H
#define INAROW_COMMON_COMPUTER_MISERE_H

#include "common/computer/search_state.h"

Point misere_move(SearchState *state);

#endif
