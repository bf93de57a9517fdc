/* The games of self-play, as a file of these structs, which only this machine need read. */
#ifndef INAROW_TESTS_TRAIN_SAMPLES_H
#define INAROW_TESTS_TRAIN_SAMPLES_H

#include "common/rules/board.h"

/* A game that is still open then counts as drawn. */
enum { SAMPLE_PLIES_MAX = 160 };

typedef struct {
    Cell played;
    Cell
        best; /* CELL_NONE in the opening; it differs from the move played where that was a trial */
    int16_t score;
} SamplePly;

typedef struct {
    Rules rules;
    int count;
    SamplePly plies[SAMPLE_PLIES_MAX];
} SampleGame;

#endif
