/* The network's weights in floating point, as the fit needs them. */
#ifndef INAROW_TESTS_TRAIN_MODEL_H
#define INAROW_TESTS_TRAIN_MODEL_H

#include "common/computer/weights.h"

DEFINE_WEIGHTS(float, ModelHead, Model);

typedef union {
    _Alignas(64) float all[WEIGHT_COUNT];
    Model model;
} ModelWeights;

static inline void model_add(float *restrict to, const float *restrict from, float factor,
                             int count)
{
    for (int i = 0; i < count; i++)
        to[i] += factor * from[i];
}

static inline float model_dot(const float *a, const float *b, int count)
{
    float sum = 0;

    for (int i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

#endif
