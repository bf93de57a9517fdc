/* The network in floating point, forwards and backwards. */
#ifndef INAROW_TESTS_TRAIN_GRADIENT_H
#define INAROW_TESTS_TRAIN_GRADIENT_H

#include "common/computer/weights.h"
#include "tests/train/samples.h"

typedef struct {
    const SampleGame *game;
    int ply;
    float chance;   /* what the value should be */
    bool has_move;  /* there is a best move to learn */
    PointSet moves; /* those that a search would choose from */
} Sample;

typedef struct {
    double value;
    double policy;
} Loss;

typedef struct Trainer Trainer;

/* To be freed with g_free(). */
Trainer *trainer_new(void);
/* Sets the gradient of the samples' summed loss, and adds to `loss`. */
void trainer_run(Trainer *trainer, const Layers *layers, const Sample *const *samples, int count,
                 Layers *gradient, Loss *loss);

#endif
