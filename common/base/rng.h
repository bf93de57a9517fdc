/* A seeded generator that fits in a value (SplitMix64). Never for secrets. */
#ifndef INAROW_COMMON_BASE_RNG_H
#define INAROW_COMMON_BASE_RNG_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} Rng;

static inline uint64_t rng_next(Rng *rng)
{
    uint64_t z = rng->state += UINT64_C(0x9e3779b97f4a7c15);

    z = (z ^ (z >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ (z >> 27)) * UINT64_C(0x94d049bb133111eb);
    return z ^ (z >> 31);
}

/* 0 to bound - 1. One draw, so bounded time; the bias is below bound / 2^64. */
static inline int rng_below(Rng *rng, int bound)
{
    return (int)(rng_next(rng) % (uint64_t)bound);
}

#endif
