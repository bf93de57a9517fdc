/* The perceptron that turns windows into channels, forwards and backwards, for a batch at once. */
#ifndef INAROW_TESTS_TRAIN_EMBEDDING_H
#define INAROW_TESTS_TRAIN_EMBEDDING_H

#include "tests/train/model.h"

/* A window's place in the batch. Those without a stone have 0, and no channels. */
typedef uint16_t Slot;

typedef struct {
    _Alignas(64) int8_t channels[WINDOWS][CHANNELS]; /* by slot, rounded as in play */
    _Alignas(64) float slopes[WINDOWS][CHANNELS];    /* by slot; the caller adds to them */

    WindowInputs inputs[WINDOWS];
    WindowId twins[WINDOWS]; /* the first with the same inputs, such as its mirror image */
    Slot slots[WINDOWS];
    WindowId ids[WINDOWS];
    int count;
} Embedding;

void embedding_init(Embedding *embedding);
/* Once all windows of the batch have their slots. */
void embedding_forwards(Embedding *embedding, const Model *model);
/* Adds to the gradient, and ends the batch. */
void embedding_backwards(Embedding *embedding, const Model *model, Model *gradient);

static inline Slot embedding_slot(Embedding *embedding, WindowId id)
{
    const WindowId twin = embedding->twins[id];

    if (twin != 0 && embedding->slots[twin] == 0) {
        embedding->ids[embedding->count] = twin;
        embedding->slots[twin] = (Slot)embedding->count++;
    }
    return embedding->slots[twin];
}

#endif
