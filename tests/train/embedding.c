#include "tests/train/embedding.h"

#include <math.h>
#include <string.h>

enum {
    TILE_ROWS = 8,
    TILE_COLS = 32,
    SLOTS_AT_ONCE = 32,
    LANES = 16,
    HIDDEN_LANES = WINDOW_HIDDEN / LANES
};

typedef float Lanes __attribute__((vector_size(64), aligned(4)));

/* A matrix whose steps between rows and columns are given, so that it can be a transposed one. */
typedef struct {
    const float *first;
    ptrdiff_t down;
    ptrdiff_t right;
} Matrix;

static inline void add_tile(float *to, Matrix left, const float *right, int inner, ptrdiff_t cols)
{
    Lanes sums[TILE_ROWS][2] = {0};

    for (int k = 0; k < inner; k++) {
#pragma GCC unroll 8
        for (int row = 0; row < TILE_ROWS; row++)
            for (int half = 0; half < 2; half++)
                sums[row][half] += left.first[row * left.down + k * left.right] *
                                   ((const Lanes *)(right + k * cols))[half];
    }
#pragma GCC unroll 8
    for (int row = 0; row < TILE_ROWS; row++)
        for (int half = 0; half < 2; half++)
            ((Lanes *)(to + row * cols))[half] += sums[row][half];
}

/* The rows are rounded up to whole tiles. */
static void add_product(void *to, Matrix left, const void *right, int rows, int inner, int cols)
{
    for (ptrdiff_t row = 0; row < rows; row += TILE_ROWS)
        for (int col = 0; col < cols; col += TILE_COLS)
            add_tile((float *)to + row * cols + col,
                     (Matrix){left.first + row * left.down, left.down, left.right},
                     (const float *)right + col, inner, cols);
}

void embedding_init(Embedding *embedding)
{
    g_autoptr(GHashTable) firsts = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autofree uint64_t *keys = g_new(uint64_t, WINDOWS);

    for (int id = 0; id < WINDOWS; id++) {
        const WindowInputs inputs = embedding->inputs[id] = windows_inputs((WindowId)id);
        uint64_t ways[2] = {0};
        void *first = NULL;

        for (int i = 0; i < 2 * inputs.count; i++)
            ways[i % 2] |= UINT64_C(1) << inputs.set[i % 2][i / 2];
        keys[id] = MIN(ways[0], ways[1]);
        if (!g_hash_table_lookup_extended(firsts, keys + id, &first, NULL))
            g_hash_table_add(firsts, first = keys + id);
        embedding->twins[id] = (WindowId)((uint64_t *)first - keys);
    }
    embedding->count = 1;
}

/* The hidden units of a few windows, which are worked out twice since they would not stay in the
 * cache. */
typedef struct {
    _Alignas(64) float readings[SLOTS_AT_ONCE][2][WINDOW_HIDDEN];
    float hidden[SLOTS_AT_ONCE][WINDOW_HIDDEN];
    int count;
} Run;

static void read_windows(const Embedding *embedding, const Model *model, int first, Run *run)
{
    run->count = MIN(embedding->count - first, SLOTS_AT_ONCE);
    for (int row = 0; row < SLOTS_AT_ONCE; row++) {
        const WindowInputs *inputs = &embedding->inputs[embedding->ids[first + row]];

        for (int way = 0; way < 2; way++) {
            Lanes units[HIDDEN_LANES];

            for (int i = 0; i < HIDDEN_LANES; i++)
                units[i] = ((const Lanes *)model->window_bias)[i];
            for (int input = 0; input < inputs->count; input++)
                for (int i = 0; i < HIDDEN_LANES; i++)
                    units[i] += ((const Lanes *)model->window_in[inputs->set[way][input]])[i];
            for (int i = 0; i < HIDDEN_LANES; i++)
                ((Lanes *)run->readings[row][way])[i] = units[i];
        }
        for (int i = 0; i < WINDOW_HIDDEN; i++)
            run->hidden[row][i] =
                fmaxf(run->readings[row][0][i], 0) + fmaxf(run->readings[row][1][i], 0);
    }
}

void embedding_forwards(Embedding *embedding, const Model *model)
{
    for (int first = 1; first < embedding->count; first += SLOTS_AT_ONCE) {
        _Alignas(64) float exact[SLOTS_AT_ONCE][CHANNELS] = {0};
        int8_t(*restrict channels)[CHANNELS] = embedding->channels + first;
        Run run;

        read_windows(embedding, model, first, &run);
        add_product(exact, (Matrix){(const float *)run.hidden, WINDOW_HIDDEN, 1}, model->window_out,
                    SLOTS_AT_ONCE, WINDOW_HIDDEN, CHANNELS);
        for (int row = 0; row < SLOTS_AT_ONCE; row++)
            for (int i = 0; i < CHANNELS; i++)
                channels[row][i] = (int8_t)rintf(fminf(
                    fmaxf(exact[row][i] * (1 << CHANNEL_BITS), EMBEDDING_MIN), EMBEDDING_MAX));
    }
}

/* Rounding counts as no step at all, and a channel at its bound is only drawn back. */
static void hold_within_bounds(float *restrict slopes, const int8_t *restrict channels)
{
    for (int i = 0; i < CHANNELS; i++)
        slopes[i] = fmaxf(slopes[i], 0) * (float)MIN(channels[i] - EMBEDDING_MIN, 1) +
                    fminf(slopes[i], 0) * (float)MIN(EMBEDDING_MAX - channels[i], 1);
}

static void back_through_reading(const uint8_t *set, int count, const float *restrict units,
                                 const float *restrict slopes, Model *gradient)
{
    _Alignas(64) float passed[WINDOW_HIDDEN];

    for (int i = 0; i < WINDOW_HIDDEN; i++)
        passed[i] = (float)(units[i] > 0) * slopes[i];
    for (int input = -1; input < count; input++) {
        Lanes *sums =
            (Lanes *)(input < 0 ? gradient->window_bias : gradient->window_in[set[input]]);

        for (int i = 0; i < HIDDEN_LANES; i++)
            sums[i] += ((const Lanes *)passed)[i];
    }
}

static void back_through_run(Embedding *embedding, const Model *model, const void *transposed,
                             int first, Model *gradient)
{
    _Alignas(64) float slopes[SLOTS_AT_ONCE][WINDOW_HIDDEN] = {0};
    Run run;

    read_windows(embedding, model, first, &run);
    for (int row = 0; row < run.count; row++)
        hold_within_bounds(embedding->slopes[first + row], embedding->channels[first + row]);
    add_product(gradient->window_out, (Matrix){(const float *)run.hidden, 1, WINDOW_HIDDEN},
                embedding->slopes + first, WINDOW_HIDDEN, run.count, CHANNELS);
    add_product(slopes, (Matrix){(const float *)(embedding->slopes + first), CHANNELS, 1},
                transposed, run.count, CHANNELS, WINDOW_HIDDEN);
    for (int row = 0; row < run.count; row++) {
        const WindowId id = embedding->ids[first + row];

        for (int way = 0; way < 2; way++)
            back_through_reading(embedding->inputs[id].set[way], embedding->inputs[id].count,
                                 run.readings[row][way], slopes[row], gradient);
        embedding->slots[id] = 0;
    }
    memset(embedding->slopes + first, 0, (size_t)run.count * sizeof embedding->slopes[0]);
}

void embedding_backwards(Embedding *embedding, const Model *model, Model *gradient)
{
    _Alignas(64) float transposed[CHANNELS][WINDOW_HIDDEN];

    for (int i = 0; i < CHANNELS * WINDOW_HIDDEN; i++)
        transposed[i % CHANNELS][i / CHANNELS] = model->window_out[i / CHANNELS][i % CHANNELS];
    for (int first = 1; first < embedding->count; first += SLOTS_AT_ONCE)
        back_through_run(embedding, model, transposed, first, gradient);
    embedding->count = 1;
}
