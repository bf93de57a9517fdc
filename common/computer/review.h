/* Judges each move of a game. It goes from the end to the start, one move a step, so that what it
 * has learnt of later positions serves the earlier ones. */
#ifndef INAROW_COMMON_COMPUTER_REVIEW_H
#define INAROW_COMMON_COMPUTER_REVIEW_H

#include "common/computer/hard.h"
#include "common/rules/judgement.h"

typedef struct {
    Board *board;  /* after the move that is judged next */
    int fixed_ply; /* those of a setup or an opening are no one's fault */
    int score;     /* of that board, for the side to move */
    bool has_score;
    int nodes;               /* for a move */
    int64_t nodes_for_fours; /* that the whole game has left */
    Effort effort; /* a caller may set its way to stop, after which the verdicts mean nothing */
    Rng rng;
    int count;
    Judgement moves[PLIES_MAX];
} Review;

Review *review_new(const Board *board);
void review_free(Review *review);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Review, review_free)

/* True once every move is judged. */
bool review_step(Review *review, Engine *engine);

#endif
