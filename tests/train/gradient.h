/* The network in floating point, forwards and backwards. */
#ifndef INAROW_TESTS_TRAIN_GRADIENT_H
#define INAROW_TESTS_TRAIN_GRADIENT_H

#include "tests/train/model.h"
#include "tests/train/samples.h"

typedef struct {
    const SampleGame *game;
    int ply;
    float chance;   /* what the value should be */
    bool has_move;  /* there is a best move to learn */
    PointSet moves; /* those that a search would choose from */
    bool has_value; /* a search takes the value only where it finds no win by fours */
} Sample;

typedef struct {
    double value;
    double policy;
} Loss;

enum { BATCH = 1024 };

typedef struct Trainer Trainer;

/* To be freed with free(). */
Trainer *trainer_new(void);
/* Sets the gradient of the samples' summed loss, and adds to `loss`. */
void trainer_run(Trainer *trainer, const Model *model, const Sample *const samples[BATCH],
                 Model *gradient, Loss *loss);

#endif
