/* Moves the weights down their slopes: the shared matrices by Muon, and the rest by AdamW. */
#ifndef INAROW_TESTS_TRAIN_DESCENT_H
#define INAROW_TESTS_TRAIN_DESCENT_H

#include "tests/train/model.h"

typedef struct {
    ModelWeights slopes; /* the caller sets them before each step */
    ModelWeights means;
    ModelWeights squares;
    ModelWeights steps;
} Descent;

void descent_step(Descent *descent, ModelWeights *weights, float rate);

#endif
