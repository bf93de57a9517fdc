#include "common/computer/kernels.h"

static inline void swap_channels(int8_t *restrict sums, const int8_t *restrict out,
                                 const int8_t *restrict in)
{
    for (int i = 0; i < CHANNELS; i++)
        sums[i] = (int8_t)(sums[i] - out[i] + in[i]);
}

static void apply(CellSums *cells, const Channels *embeddings, const Swap *swaps, int count,
                  Pool *pool)
{
    Pool sums = *pool;

    for (const Swap *swap = swaps; swap < swaps + count; swap++) {
        for (int view = 0; view < 2; view++) {
            const Channels before = cells[swap->point].views[view];
            Channels after = before;

            swap_channels(after.of, embeddings[swap->old[view]].of,
                          embeddings[swap->fresh[view]].of);
            for (int i = 0; i < CHANNELS; i++)
                sums.views[view][i] =
                    (uint16_t)(sums.views[view][i] +
                               (int8_t)(MAX(after.of[i], 0) - MAX(before.of[i], 0)));
            cells[swap->point].views[view] = after;
        }
    }
    *pool = sums;
}

static void revert(CellSums *cells, const Channels *embeddings, const Swap *swaps, int count)
{
    for (const Swap *swap = swaps; swap < swaps + count; swap++)
        for (int view = 0; view < 2; view++)
            swap_channels(cells[swap->point].views[view].of, embeddings[swap->fresh[view]].of,
                          embeddings[swap->old[view]].of);
}

static void run_layer(const Layer *layer, const int16_t *inputs, int16_t *outputs)
{
    for (int first = 0, row = 0; first < layer->outputs; first += LAYER_BLOCK) {
        uint32_t sums[LAYER_BLOCK] = {0};

        for (int in = 0; in < layer->inputs; in += 2, row++)
            for (int i = 0; i < LAYER_BLOCK; i++)
                sums[i] += (uint32_t)(inputs[in] * layer->weights[row][i][0]) +
                           (uint32_t)(inputs[in + 1] * layer->weights[row][i][1]);
        for (int i = 0; i < LAYER_BLOCK; i++) {
            const int32_t sum =
                (int32_t)(sums[i] + (uint32_t)layer->biases[first + i]) >> layer->shift;

            outputs[first + i] = (int16_t)CLAMP(sum, layer->min, layer->max);
        }
    }
}

static void score(const CellSums *cells, const CellSums *factors, Move *moves, int count)
{
    for (Move *move = moves; move < moves + count; move++) {
        int32_t sum = 0;

        for (int view = 0; view < 2; view++)
            for (int i = 0; i < CHANNELS; i++)
                sum += (int8_t)MAX(cells[move->point].views[view].of[i], 0) *
                       factors->views[view].of[i];
        move->order_score = (int16_t)CLAMP(sum >> SCORE_SHIFT, INT16_MIN / 4, INT16_MAX / 4);
    }
}

const Kernels PORTABLE_KERNELS = {apply, revert, run_layer, score};
