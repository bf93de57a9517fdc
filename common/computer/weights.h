/* The shape of the network for five in a row, and its trained weights.
 *
 * A small perceptron turns each window into channels. A cell's are the sum over its four windows,
 * clipped. Summed over the board for both sides, they feed a head, which gives the chance of
 * winning, and weighs each cell's channels into the score of a move there. */
#ifndef INAROW_COMMON_COMPUTER_WEIGHTS_H
#define INAROW_COMMON_COMPUTER_WEIGHTS_H

#include <glib.h>
#include <string.h>

#include "common/computer/windows.h"

enum { WINDOW_HIDDEN = 64, CHANNELS = 32, FEATURES = 2 * CHANNELS, HEAD_HIDDEN = 32 };

#define CHANNEL_MAX 4.0F
#define POOL_SCALE 0.125F

/* Where one colour has forbidden moves, each has its own. */
typedef enum { HEAD_EVEN, HEAD_RESTRICTED, HEAD_UNRESTRICTED, HEADS } HeadKind;

typedef struct {
    float in[FEATURES][HEAD_HIDDEN]; /* the side to move's channels come first */
    float bias[HEAD_HIDDEN];
    float value[HEAD_HIDDEN];
    float policy[FEATURES];
} Head;

typedef struct {
    float window_in[WINDOW_INPUTS][WINDOW_HIDDEN];
    float window_bias[WINDOW_HIDDEN];
    float window_out[WINDOW_HIDDEN][CHANNELS];
    float cell_bias[CHANNELS];
    float policy[HEAD_HIDDEN][FEATURES];
    Head heads[HEADS];
} Layers;

enum { WEIGHT_COUNT = sizeof(Layers) / sizeof(float), WEIGHT_UNIT = 512 };

typedef union {
    Layers layers;
    float all[WEIGHT_COUNT];
} Weights;

/* In parts of WEIGHT_UNIT. */
extern const int16_t TRAINED_WEIGHTS[WEIGHT_COUNT];

static inline void weights_load(Weights *weights)
{
    for (int i = 0; i < WEIGHT_COUNT; i++)
        weights->all[i] = (float)TRAINED_WEIGHTS[i] / WEIGHT_UNIT;
}

static inline HeadKind weights_head(const Rules *rules, Side turn)
{
    return !rules_variant(rules)->foul ? HEAD_EVEN
           : turn == SIDE_X            ? HEAD_RESTRICTED
                                       : HEAD_UNRESTRICTED;
}

/* In this form it becomes vector instructions, with the same result on every machine. */
static inline __attribute__((always_inline)) void
weights_add(float *restrict to, const float *restrict from, float factor, int count)
{
    for (int i = 0; i < count; i++)
        to[i] += factor * from[i];
}

/* A window's channels, and the hidden units of its two readings. */
static inline void weights_embed(const Layers *layers, const WindowInputs *inputs,
                                 float hidden[2][WINDOW_HIDDEN], float channels[CHANNELS])
{
    float sums[CHANNELS] = {0};

    for (int way = 0; way < 2; way++) {
        float units[WINDOW_HIDDEN];

        memcpy(units, layers->window_bias, sizeof units);
        for (int i = 0; i < inputs->count; i++)
            weights_add(units, layers->window_in[inputs->set[way][i]], 1, WINDOW_HIDDEN);
        for (int i = 0; i < WINDOW_HIDDEN; i++)
            hidden[way][i] = MAX(units[i], 0);
    }
    for (int i = 0; i < WINDOW_HIDDEN && inputs->count > 0; i++)
        weights_add(sums, layers->window_out[i], hidden[0][i] + hidden[1][i], CHANNELS);
    memcpy(channels, sums, sizeof sums);
}

#endif
