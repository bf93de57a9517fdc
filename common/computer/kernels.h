/* The network's arithmetic. It is all in whole numbers, so the vector code and the portable code
 * give the same results. */
#ifndef INAROW_COMMON_COMPUTER_KERNELS_H
#define INAROW_COMMON_COMPUTER_KERNELS_H

#include "common/computer/large.h"
#include "common/computer/weights.h"

typedef struct {
    _Alignas(32) int8_t of[CHANNELS];
} Channels;

/* A cell's channels in each side's view, before those below 0 are cut off. */
typedef struct {
    _Alignas(CACHE_LINE) Channels views[2];
} CellSums;

/* The sums over all cells. The head reads them as signed numbers; on 25x25 they stay far below that
 * limit. */
typedef struct {
    uint16_t views[2][CHANNELS];
} Pool;

/* One of a cell's windows has changed. */
typedef struct {
    WindowId old[2];
    WindowId fresh[2];
    uint16_t point;
    uint16_t direction;
} Swap;

enum { LAYER_BLOCK = 32, LAYER_WEIGHTS_MAX = WINDOW_HIDDEN * CHANNELS };

/* Each output is its bias plus the weighted inputs, shifted down and kept within the bounds. */
typedef struct {
    int inputs;
    int outputs;
    int shift;
    int16_t min;
    int16_t max;
    int32_t biases[FEATURES];
    /* Block by block of outputs, then pair by pair of inputs. */
    _Alignas(CACHE_LINE) int16_t weights[LAYER_WEIGHTS_MAX / LAYER_BLOCK / 2][LAYER_BLOCK][2];
} Layer;

typedef struct {
    int16_t point;
    int16_t order_score;
} Move;

/* A move's score is its cell's channels times the factors, shifted down by this. */
enum { SCORE_SHIFT = 3 };

typedef struct {
    void (*apply)(CellSums *cells, const Channels *embeddings, const Swap *swaps, int count,
                  Pool *pool);
    void (*revert)(CellSums *cells, const Channels *embeddings, const Swap *swaps, int count);
    void (*run_layer)(const Layer *layer, const int16_t *inputs, int16_t *outputs);
    void (*score)(const CellSums *cells, const CellSums *factors, Move *moves, int count);
} Kernels;

extern const Kernels PORTABLE_KERNELS;

/* The fastest that this processor can run. */
const Kernels *kernels_fastest(void);

#endif
