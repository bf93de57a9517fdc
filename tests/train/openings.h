/* Level openings, for self-play and for matches. */
#ifndef INAROW_TESTS_TRAIN_OPENINGS_H
#define INAROW_TESTS_TRAIN_OPENINGS_H

#include "common/computer/hard.h"

/* Three to seven stones close together, anywhere on the board, after which a short search finds
 * neither side far ahead. */
Board *openings_make(Engine *engine, const Rules *rules, const Effort *effort, Rng *rng);

#endif
