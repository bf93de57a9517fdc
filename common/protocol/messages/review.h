/* The messages `review` and `analysis`. */
#ifndef INAROW_COMMON_PROTOCOL_MESSAGES_REVIEW_H
#define INAROW_COMMON_PROTOCOL_MESSAGES_REVIEW_H

#include "common/protocol/messages/game.h"
#include "common/rules/judgement.h"

typedef struct {
    char game[GAME_ID_SIZE]; /* empty for a review of moves */
    Rules rules;
    Side first; /* the colour of the first move */
    const Judgement *moves;
    int count;
} ReviewView;

void review_encode(GString *out, const ReviewView *review);
bool review_decode(const Decoder *decoder, ReviewView *review);

typedef struct {
    Rules rules;
    Side turn;
    BestLines best;
    Result result; /* where the moves have ended the game; then there are no lines */
    int forbidden_count;
    Cell forbidden[CELLS_MAX];
} AnalysisView;

/* Without lines. */
void analysis_view_set(AnalysisView *view, const Board *board);

/* That x wins. */
int analysis_view_chance(const AnalysisView *view);

void analysis_encode(GString *out, const AnalysisView *view);
bool analysis_decode(const Decoder *decoder, AnalysisView *view);

#endif
