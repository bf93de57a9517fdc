/* Forced wins: lines of play in which every move of the attacker must be answered. Each answer is
 * a winning score, or 0 if no win was found. */
#ifndef INAROW_COMMON_COMPUTER_THREATS_H
#define INAROW_COMMON_COMPUTER_THREATS_H

#include "common/computer/search_state.h"

enum { CHAINS_ANY = SEARCH_PLY_MAX };

/* A win or a loss that can be read off the counts of threats, or 0. */
int threats_verdict(const Position *position);
/* position_blocks(), as a set. */
PointSet threats_blocks(const Position *position);
/* Whether the side to move faces an open three. */
bool threats_must_defend(const Position *position);
/* The moves that come into question: the answers to a threat, or else the cells near the stones. */
PointSet threats_candidates(const Position *position);
/* By fours alone, for the side to move. */
int threats_win_by_fours(SearchState *state);
/* By fours and up to `threes` open threes. *move is the first. */
int threats_win_by_threes(SearchState *state, int threes, Point *move);
/* The first move of a win by fours in at most so many new chains, or POINT_NONE. A chain goes on
 * while each four is in line with the last. CHAINS_ANY tries every line. */
Point threats_win_by_chains(SearchState *state, Point last, int chains);

#endif
