/* The search of the tree below the first move. */
#ifndef INAROW_COMMON_COMPUTER_ALPHA_BETA_H
#define INAROW_COMMON_COMPUTER_ALPHA_BETA_H

#include "common/computer/search_state.h"

typedef struct {
    int depth;
    int alpha;
    int beta;
    bool defending; /* against an open three */
    int worth;      /* the best guess before its moves are searched */
    int likeliest;  /* the highest score of a move */
    int spread;     /* how far a move that was certain would score above that */
    int best;
    Point best_move;
} Node;

/* The moves that come into question, with their scores. It sets the node's `likeliest` and
 * `spread`. */
MoveList *alpha_beta_list(SearchState *state, Node *node);
/* The score of the move that stands at this index in the node's list. */
int alpha_beta_try(SearchState *state, const Node *node, Move move, int index);

#endif
