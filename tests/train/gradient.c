#include "tests/train/gradient.h"

#include <math.h>

#define POLICY_WEIGHT 0.15F

typedef float Vector[CHANNELS];

struct Trainer {
    const Layers *layers;
    Layers *gradient;
    Windows empty;
    WindowInputs inputs[WINDOWS];
    bool is_used[WINDOWS];
    int used_count;
    WindowId used[WINDOWS];
    float hidden[WINDOWS][2][WINDOW_HIDDEN];
    Vector embeddings[WINDOWS];
    Vector slopes[WINDOWS];
    float window_back[CHANNELS][WINDOW_HIDDEN]; /* window_out, transposed */

    Windows windows; /* the rest is of one sample */
    PointSet seen;   /* the cells with a stone in a window */
    Side turn;
    float cells[POINTS][FEATURES];
    float pool[FEATURES];
    float head_hidden[HEAD_HIDDEN];
    float policy[FEATURES];
    float move_slopes[POINTS];
};

Trainer *trainer_new(void)
{
    Trainer *trainer = g_new0(Trainer, 1);

    windows_clear(&trainer->empty, &(Rules){GOMOKU_SIZE, GOMOKU_SIZE, .k = GOMOKU_K});
    for (int id = 0; id < WINDOWS; id++)
        trainer->inputs[id] = windows_inputs((WindowId)id);
    return trainer;
}

#define EACH_POINT(point, set)                                                                     \
    for (Point point = next_point(set, -1); (point) != POINT_NONE; (point) = next_point(set, point))

static inline Point next_point(const PointSet *set, Point after)
{
    uint32_t passed = (1U << point_col(after + 1)) - 1;

    for (int row = point_row(after + 1); row < GOMOKU_SIZE; row++, passed = 0)
        if (set->rows[row] & ~passed)
            return row * STRIDE + __builtin_ctz(set->rows[row] & ~passed);
    return POINT_NONE;
}

static inline float dot(const float *a, const float *b, int count)
{
    float sum = 0;

    for (int i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

static inline float clip(float value)
{
    return fminf(fmaxf(value, 0), CHANNEL_MAX);
}

static void lay_out(Trainer *trainer, const Sample *sample)
{
    memcpy(&trainer->windows, &trainer->empty,
           sizeof trainer->windows.at[0] * GOMOKU_SIZE * STRIDE);
    trainer->seen = sample->moves;
    trainer->turn = stone_after(SIDE_X, sample->ply);
    for (int ply = 0; ply < sample->ply; ply++) {
        const Point point = point_of(&sample->game->rules, sample->game->plies[ply].played);

        for (int direction = 0; direction < DIRECTIONS; direction++) {
            const CellWindow centre = trainer->windows.at[point][direction];
            for (int distance = centre.behind - WINDOW_REACH;
                 distance <= WINDOW_REACH - centre.ahead; distance++) {
                const Point at = point + distance * point_stride(direction);
                windows_change(&trainer->windows.at[at][direction], distance,
                               stone_after(SIDE_X, ply), 1);
                trainer->seen.rows[point_row(at)] |= 1U << point_col(at);
            }
        }
    }
}

static inline const float *embedding(Trainer *trainer, WindowId id)
{
    if (!trainer->is_used[id]) {
        trainer->is_used[id] = true;
        trainer->used[trainer->used_count++] = id;
        weights_embed(trainer->layers, &trainer->inputs[id], trainer->hidden[id],
                      trainer->embeddings[id]);
    }
    return trainer->embeddings[id];
}

static void pool_cells(Trainer *trainer)
{
    const float *bias = trainer->layers->cell_bias;
    float pool[FEATURES] = {0};

    EACH_POINT(point, &trainer->seen)
    {
        const CellWindow *windows = trainer->windows.at[point];

        for (size_t view = 0; view < 2; view++) {
            const float *parts[DIRECTIONS];
            float *restrict cell = trainer->cells[point] + view * CHANNELS;

            for (int direction = 0; direction < DIRECTIONS; direction++)
                parts[direction] = embedding(trainer, windows[direction].ids[view ^ trainer->turn]);
            for (size_t i = 0; i < CHANNELS; i++) {
                cell[i] = clip(bias[i] + parts[0][i] + parts[1][i] + parts[2][i] + parts[3][i]);
                pool[view * CHANNELS + i] += (cell[i] - clip(bias[i])) * POOL_SCALE;
            }
        }
    }
    memcpy(trainer->pool, pool, sizeof pool);
}

/* Returns the chance of winning. */
static float run_head(Trainer *trainer, const Head *head)
{
    float *hidden = trainer->head_hidden;

    memcpy(hidden, head->bias, sizeof head->bias);
    for (int i = 0; i < FEATURES; i++)
        weights_add(hidden, head->in[i], trainer->pool[i], HEAD_HIDDEN);
    memcpy(trainer->policy, head->policy, sizeof head->policy);
    for (int i = 0; i < HEAD_HIDDEN; i++) {
        hidden[i] = fmaxf(hidden[i], 0);
        weights_add(trainer->policy, trainer->layers->policy[i], hidden[i], FEATURES);
    }
    return 1 / (1 + expf(-dot(hidden, head->value, HEAD_HIDDEN)));
}

/* Returns the loss, and leaves each move's slope. */
static float score_moves(Trainer *trainer, const Sample *sample, float policy_slopes[FEATURES])
{
    const Point best = point_of(&sample->game->rules, sample->game->plies[sample->ply].best);
    float *slopes = trainer->move_slopes;
    float top = -1e9F;
    float sum = 0;

    EACH_POINT(point, &sample->moves)
    top = fmaxf(top, slopes[point] = dot(trainer->cells[point], trainer->policy, FEATURES));
    const float best_logit = slopes[best] - top;
    EACH_POINT(point, &sample->moves) sum += slopes[point] = expf(slopes[point] - top);
    EACH_POINT(point, &sample->moves)
    {
        slopes[point] = POLICY_WEIGHT * (slopes[point] / sum - (float)(point == best));
        weights_add(policy_slopes, trainer->cells[point], slopes[point], FEATURES);
    }
    return logf(sum) - best_logit;
}

static void back_through_head(const Trainer *trainer, HeadKind kind, float value_slope,
                              const float *policy_slopes, float pool_slopes[FEATURES])
{
    const Head *head = &trainer->layers->heads[kind];
    Head *gradient = &trainer->gradient->heads[kind];
    float slopes[HEAD_HIDDEN] = {0};

    weights_add(gradient->value, trainer->head_hidden, value_slope, HEAD_HIDDEN);
    weights_add(gradient->policy, policy_slopes, 1, FEATURES);
    for (int i = 0; i < HEAD_HIDDEN; i++) {
        if (trainer->head_hidden[i] <= 0)
            continue;
        weights_add(trainer->gradient->policy[i], policy_slopes, trainer->head_hidden[i], FEATURES);
        slopes[i] =
            value_slope * head->value[i] + dot(policy_slopes, trainer->layers->policy[i], FEATURES);
    }
    weights_add(gradient->bias, slopes, 1, HEAD_HIDDEN);
    for (int i = 0; i < FEATURES; i++) {
        weights_add(gradient->in[i], slopes, trainer->pool[i], HEAD_HIDDEN);
        pool_slopes[i] = dot(slopes, head->in[i], HEAD_HIDDEN) * POOL_SCALE;
    }
}

static void back_through_cells(Trainer *trainer, const float *pool_slopes)
{
    const float *bias = trainer->layers->cell_bias;
    Vector bias_slopes = {0};

    EACH_POINT(point, &trainer->seen)
    {
        for (size_t view = 0; view < 2; view++) {
            Vector slopes;

            for (size_t i = 0; i < CHANNELS; i++) {
                const size_t feature = view * CHANNELS + i;
                const float cell = trainer->cells[point][feature];

                slopes[i] =
                    (float)((cell > 0) & (cell < CHANNEL_MAX)) *
                    (pool_slopes[feature] + trainer->move_slopes[point] * trainer->policy[feature]);
                bias_slopes[i] += slopes[i] - (float)(bias[i] > 0) * pool_slopes[feature];
            }
            for (int direction = 0; direction < DIRECTIONS; direction++)
                weights_add(
                    trainer
                        ->slopes[trainer->windows.at[point][direction].ids[view ^ trainer->turn]],
                    slopes, 1, CHANNELS);
        }
    }
    weights_add(trainer->gradient->cell_bias, bias_slopes, 1, CHANNELS);
}

static void back_through_window(Trainer *trainer, WindowId id)
{
    const WindowInputs *inputs = &trainer->inputs[id];
    float slopes[WINDOW_HIDDEN] = {0};

    for (int i = 0; i < CHANNELS; i++)
        weights_add(slopes, trainer->window_back[i], trainer->slopes[id][i], WINDOW_HIDDEN);
    for (int i = 0; i < WINDOW_HIDDEN; i++)
        weights_add(trainer->gradient->window_out[i], trainer->slopes[id],
                    trainer->hidden[id][0][i] + trainer->hidden[id][1][i], CHANNELS);
    for (int way = 0; way < 2; way++) {
        float passed[WINDOW_HIDDEN];

        for (int i = 0; i < WINDOW_HIDDEN; i++)
            passed[i] = trainer->hidden[id][way][i] > 0 ? slopes[i] : 0;
        weights_add(trainer->gradient->window_bias, passed, 1, WINDOW_HIDDEN);
        for (int i = 0; i < inputs->count; i++)
            weights_add(trainer->gradient->window_in[inputs->set[way][i]], passed, 1,
                        WINDOW_HIDDEN);
    }
}

static void run_sample(Trainer *trainer, const Sample *sample, Loss *loss)
{
    const HeadKind kind = weights_head(&sample->game->rules, stone_after(SIDE_X, sample->ply));
    float policy_slopes[FEATURES] = {0};
    float pool_slopes[FEATURES];

    lay_out(trainer, sample);
    pool_cells(trainer);
    const float error = run_head(trainer, &trainer->layers->heads[kind]) - sample->chance;
    memset(trainer->move_slopes, 0, sizeof trainer->move_slopes);
    loss->value += (double)(error * error);
    loss->policy += sample->has_move ? (double)score_moves(trainer, sample, policy_slopes) : 0;
    back_through_head(trainer, kind, error, policy_slopes, pool_slopes);
    back_through_cells(trainer, pool_slopes);
}

void trainer_run(Trainer *trainer, const Layers *layers, const Sample *const *samples, int count,
                 Layers *gradient, Loss *loss)
{
    trainer->layers = layers;
    for (int i = 0; i < CHANNELS * WINDOW_HIDDEN; i++)
        trainer->window_back[i % CHANNELS][i / CHANNELS] =
            layers->window_out[i / CHANNELS][i % CHANNELS];
    trainer->gradient = memset(gradient, 0, sizeof *gradient);
    for (int i = 0; i < count; i++)
        run_sample(trainer, samples[i], loss);
    while (trainer->used_count > 0) {
        const WindowId id = trainer->used[--trainer->used_count];

        if (trainer->inputs[id].count > 0)
            back_through_window(trainer, id);
        trainer->is_used[id] = false;
        memset(trainer->slopes[id], 0, sizeof(Vector));
    }
}
