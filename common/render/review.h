/* A review as lines for a person. */
#ifndef INAROW_COMMON_RENDER_REVIEW_H
#define INAROW_COMMON_RENDER_REVIEW_H

#include "common/protocol/messages/review.h"
#include "common/render/text_writer.h"

/* A graph of the chances, and the turning points. */
void narrate_review(const TextWriter *writer, const ReviewView *review);
/* A phrase on the move that was made at this ply, which counts from 0. */
void phrase_judgement(const TextWriter *writer, const ReviewView *review, int ply);

#endif
