#include "tests/train/gradient.h"

#include <math.h>
#include <string.h>

#include "common/computer/large.h"
#include "tests/train/embedding.h"

#define POLICY_WEIGHT 0.1F
#define CHANNEL_PART (1.0F / (1 << CHANNEL_BITS))
#define FACTOR_MAX ((float)INT8_MAX / (1 << FACTOR_BITS))
#define POOL_PART (1.0F / (1 << POOL_BITS))
/* A move that is less likely than this teaches too little to be worth the time. */
#define NEGLIGIBLE 0.0005F

enum { CELLS = GOMOKU_SIZE * GOMOKU_SIZE };

typedef struct {
    Slot slots[2][DIRECTIONS]; /* the side to move's view comes first */
} CellSlots;

/* A sample's cells that have a stone in a window. Those that are moves come first. */
typedef struct {
    int count;
    int moves;
    int best;
    CellSlots cells[CELLS];
} Layout;

/* What a sample gives on the way forwards. */
typedef struct {
    _Alignas(CACHE_LINE) int8_t cells[CELLS][FEATURES];
    float pool[FEATURES];
    float first[HEAD_HIDDEN];
    float second[HEAD_HIDDEN];
    float policy[FEATURES];
    float move_slopes[CELLS];
} Pass;

struct Trainer {
    Embedding embedding;
    Windows empty;
    Windows windows;
    Layout layouts[BATCH];
    int8_t cell_bias[CHANNELS];
    ModelHead heads[HEADS]; /* with the even one added in */
};

Trainer *trainer_new(void)
{
    Trainer *trainer = large_new(sizeof *trainer);

    windows_clear(&trainer->empty, &(Rules){GOMOKU_SIZE, GOMOKU_SIZE, .k = GOMOKU_K});
    embedding_init(&trainer->embedding);
    return trainer;
}

static void put_stone(Windows *windows, Point point, Side side, PointSet *seen)
{
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const CellWindow centre = windows->at[point][direction];

        for (int distance = centre.behind - WINDOW_REACH; distance <= WINDOW_REACH - centre.ahead;
             distance++) {
            const Point at = point + distance * point_stride(direction);

            windows->at[at][direction] =
                windows_with_stone(windows->at[at][direction], distance, side);
            point_set_add(seen, at);
        }
    }
}

static void add_cells(Trainer *trainer, const Sample *sample, const PointSet *cells, Layout *layout)
{
    const Side turn = stone_after(SIDE_X, sample->ply);
    const Point best = point_of(&sample->game->rules, sample->game->plies[sample->ply].best);

    for (int row = 0; row < GOMOKU_SIZE; row++) {
        for (uint32_t rest = cells->rows[row]; rest; rest &= rest - 1) {
            const Point point = row * STRIDE + __builtin_ctz(rest);

            layout->best = point == best ? layout->count : layout->best;
            for (unsigned i = 0; i < 2 * DIRECTIONS; i++)
                layout->cells[layout->count].slots[i % 2][i / 2] = embedding_slot(
                    &trainer->embedding, trainer->windows.at[point][i / 2].ids[i % 2 ^ turn]);
            layout->count++;
        }
    }
}

static void lay_out(Trainer *trainer, const Sample *sample, Layout *layout)
{
    PointSet seen = {0};

    for (ptrdiff_t row = 0; row < GOMOKU_SIZE; row++)
        memcpy(trainer->windows.at + row * STRIDE, trainer->empty.at + row * STRIDE,
               GOMOKU_SIZE * sizeof trainer->windows.at[0]);
    for (int ply = 0; ply < sample->ply; ply++)
        put_stone(&trainer->windows,
                  point_of(&sample->game->rules, sample->game->plies[ply].played),
                  stone_after(SIDE_X, ply), &seen);
    for (int row = 0; row < GOMOKU_SIZE; row++)
        seen.rows[row] &= ~sample->moves.rows[row];
    layout->count = 0;
    add_cells(trainer, sample, &sample->moves, layout);
    layout->moves = layout->count;
    add_cells(trainer, sample, &seen, layout);
}

static void pool_cells(const Trainer *trainer, const Layout *layout, Pass *pass)
{
    const int8_t(*channels)[CHANNELS] = trainer->embedding.channels;

    for (ptrdiff_t view = 0; view < 2; view++) {
        int16_t pool[CHANNELS] = {0};

        for (int cell = 0; cell < layout->count; cell++) {
            const Slot *slots = layout->cells[cell].slots[view];
            const int8_t *parts[] = {channels[slots[0]], channels[slots[1]], channels[slots[2]],
                                     channels[slots[3]]};
            int8_t sums[CHANNELS];

            for (int i = 0; i < CHANNELS; i++) {
                sums[i] = (int8_t)(trainer->cell_bias[i] + parts[0][i] + parts[1][i] + parts[2][i] +
                                   parts[3][i]);
                sums[i] = (int8_t)MAX(sums[i], 0);
                pool[i] = (int16_t)(pool[i] + sums[i]);
            }
            memcpy(pass->cells[cell] + view * CHANNELS, sums, sizeof sums);
        }
        for (int i = 0; i < CHANNELS; i++)
            pass->pool[view * CHANNELS + i] = (float)pool[i] * POOL_PART;
    }
}

/* `weights` has a row for each input. */
static inline void run_layer(const void *weights, const float *biases, const float *inputs,
                             int rows, float *outputs, int cols, float min)
{
    float sums[FEATURES];

    memcpy(sums, biases, (size_t)cols * sizeof *sums);
    for (ptrdiff_t row = 0; row < rows; row++)
        model_add(sums, (const float *)weights + row * cols, inputs[row], cols);
    for (int i = 0; i < cols; i++)
        outputs[i] = fmaxf(sums[i], min);
}

/* Adds to the layer's gradient, and to the slopes of its inputs that are above 0. */
static inline void back_through_layer(const void *weights, void *gradient, const float *inputs,
                                      float *input_slopes, int rows, const float *slopes, int cols)
{
    for (ptrdiff_t row = 0; row < rows; row++) {
        if (inputs[row] <= 0)
            continue;
        model_add((float *)gradient + row * cols, slopes, inputs[row], cols);
        input_slopes[row] += model_dot((const float *)weights + row * cols, slopes, cols);
    }
}

/* Returns the chance of winning. */
static float run_head(const ModelHead *head, Pass *pass)
{
    run_layer(head->first, head->first_bias, pass->pool, FEATURES, pass->first, HEAD_HIDDEN, 0);
    run_layer(head->second, head->second_bias, pass->first, HEAD_HIDDEN, pass->second, HEAD_HIDDEN,
              0);
    run_layer(head->policy, head->policy_bias, pass->first, HEAD_HIDDEN, pass->policy, FEATURES,
              -FACTOR_MAX);
    for (int i = 0; i < FEATURES; i++)
        pass->policy[i] = fminf(pass->policy[i], FACTOR_MAX);
    return 1 / (1 + expf(-model_dot(pass->second, head->value, HEAD_HIDDEN)));
}

/* Returns the loss, and leaves each move's slope. */
static float score_moves(const Layout *layout, Pass *pass, float *restrict policy_slopes)
{
    float *slopes = pass->move_slopes;
    float top = -G_MAXFLOAT;
    float sum = 0;

    for (int move = 0; move < layout->moves; move++) {
        float logit = 0;

        for (int i = 0; i < FEATURES; i++)
            logit += (float)pass->cells[move][i] * pass->policy[i];
        top = fmaxf(top, slopes[move] = logit * CHANNEL_PART);
    }
    const float best_logit = slopes[layout->best] - top;
    for (int move = 0; move < layout->moves; move++)
        sum += slopes[move] = expf(slopes[move] - top);
    for (int move = 0; move < layout->moves; move++) {
        const float error = slopes[move] / sum - (float)(move == layout->best);
        const float slope = slopes[move] = fabsf(error) < NEGLIGIBLE ? 0 : POLICY_WEIGHT * error;

        if (fabsf(error) >= NEGLIGIBLE)
            for (int i = 0; i < FEATURES; i++)
                policy_slopes[i] += slope * CHANNEL_PART * (float)pass->cells[move][i];
    }
    /* A factor at its bound is only drawn back. */
    for (int i = 0; i < FEATURES; i++)
        if (fabsf(pass->policy[i]) >= FACTOR_MAX && policy_slopes[i] * pass->policy[i] < 0)
            policy_slopes[i] = 0;
    return logf(sum) - best_logit;
}

static void back_through_head(const ModelHead *head, ModelHead *gradient, const Pass *pass,
                              float value_slope, const float *policy_slopes, float *pool_slopes)
{
    float first[HEAD_HIDDEN] = {0};
    float second[HEAD_HIDDEN] = {0};

    back_through_layer(head->value, gradient->value, pass->second, second, HEAD_HIDDEN,
                       &value_slope, 1);
    back_through_layer(head->second, gradient->second, pass->first, first, HEAD_HIDDEN, second,
                       HEAD_HIDDEN);
    back_through_layer(head->policy, gradient->policy, pass->first, first, HEAD_HIDDEN,
                       policy_slopes, FEATURES);
    back_through_layer(head->first, gradient->first, pass->pool, pool_slopes, FEATURES, first,
                       HEAD_HIDDEN);
    model_add(gradient->second_bias, second, 1, HEAD_HIDDEN);
    model_add(gradient->policy_bias, policy_slopes, 1, FEATURES);
    model_add(gradient->first_bias, first, 1, HEAD_HIDDEN);
}

static void back_through_cells(Trainer *trainer, const Layout *layout, const Pass *pass,
                               const float *pool_slopes, Model *gradient)
{
    float bias_slopes[CHANNELS] = {0};

    for (ptrdiff_t view = 0; view < 2; view++) {
        for (int cell = 0; cell < layout->count; cell++) {
            float slopes[CHANNELS];

            for (int i = 0; i < CHANNELS; i++) {
                const ptrdiff_t feature = view * CHANNELS + i;
                const float slope = pool_slopes[feature] * (POOL_PART / CHANNEL_PART) +
                                    pass->move_slopes[cell] * pass->policy[feature];

                slopes[i] = (float)MIN(pass->cells[cell][feature], 1) * slope;
                bias_slopes[i] += slopes[i];
            }
            for (int direction = 0; direction < DIRECTIONS; direction++)
                model_add(trainer->embedding.slopes[layout->cells[cell].slots[view][direction]],
                          slopes, 1, CHANNELS);
        }
    }
    model_add(gradient->cell_bias, bias_slopes, 1, CHANNELS);
}

static void run_sample(Trainer *trainer, const Sample *sample, const Layout *layout,
                       Model *gradient, Loss *loss)
{
    const HeadKind kind = weights_head(&sample->game->rules, stone_after(SIDE_X, sample->ply));
    float policy_slopes[FEATURES] = {0};
    float pool_slopes[FEATURES] = {0};
    Pass pass;

    pool_cells(trainer, layout, &pass);
    const float chance = run_head(&trainer->heads[kind], &pass);
    const float error = sample->has_value ? chance - sample->chance : 0;
    memset(pass.move_slopes, 0, sizeof pass.move_slopes);
    loss->value += (double)(error * error);
    loss->policy += sample->has_move ? (double)score_moves(layout, &pass, policy_slopes) : 0;
    back_through_head(&trainer->heads[kind], &gradient->heads[kind], &pass, error, policy_slopes,
                      pool_slopes);
    back_through_cells(trainer, layout, &pass, pool_slopes, gradient);
}

static void add_head(ModelHead *to, const ModelHead *from)
{
    model_add((float *)to, (const float *)from, 1, HEAD_WEIGHTS);
}

void trainer_run(Trainer *trainer, const Model *model, const Sample *const samples[BATCH],
                 Model *gradient, Loss *loss)
{
    memset(gradient, 0, sizeof *gradient);
    memcpy(trainer->heads, model->heads, sizeof trainer->heads);
    for (HeadKind kind = HEAD_EVEN + 1; kind < HEADS; kind++)
        add_head(&trainer->heads[kind], &model->heads[HEAD_EVEN]);
    for (int i = 0; i < CHANNELS; i++)
        trainer->cell_bias[i] = (int8_t)rintf(model->cell_bias[i] / CHANNEL_PART);
    for (int i = 0; i < BATCH; i++)
        lay_out(trainer, samples[i], &trainer->layouts[i]);
    embedding_forwards(&trainer->embedding, model);
    for (int i = 0; i < BATCH; i++)
        run_sample(trainer, samples[i], &trainer->layouts[i], gradient, loss);
    embedding_backwards(&trainer->embedding, model, gradient);
    for (HeadKind kind = HEAD_EVEN + 1; kind < HEADS; kind++)
        add_head(&gradient->heads[HEAD_EVEN], &gradient->heads[kind]);
}
