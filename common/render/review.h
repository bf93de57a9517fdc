/* A review, an analysis and a puzzle, as lines for a person. */
#ifndef INAROW_COMMON_RENDER_REVIEW_H
#define INAROW_COMMON_RENDER_REVIEW_H

#include "common/protocol/messages/review.h"
#include "common/render/phrase.h"
#include "common/render/text_writer.h"

/* A graph of the chances, and the turning points. */
void narrate_review(const TextWriter *writer, const ReviewView *review);
/* A phrase on the move that was made at this ply, which counts from 0. */
void phrase_judgement(const TextWriter *writer, const ReviewView *review, int ply);

/* The same without the better move, for a player who wants to find it. */
void phrase_lesson(const TextWriter *writer, const ReviewView *review, int ply);

/* The chances of a line or its proved win, such as "* wins in 4". */
Label phrase_prospect(const TextWriter *writer, const AnalysisLine *line);

/* Its first so many moves. */
void phrase_variation(const TextWriter *writer, const Rules *rules, const Variation *variation,
                      int most);

void narrate_analysis(const TextWriter *writer, const AnalysisView *view);

/* The puzzle's number and difficulty. */
Label phrase_puzzle_title(const TextWriter *writer, const PuzzleView *puzzle);

/* What is left to do in the state's puzzle, or how that has ended. */
void phrase_puzzle(const TextWriter *writer, const State *state);

#endif
