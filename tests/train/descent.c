#include "tests/train/descent.h"

#include <math.h>

#define DECAY 0.03F
/* The rules with heads of their own have few games, so those heads are drawn to the even one. */
#define OWN_HEAD_DECAY 0.4F
#define STEP_SIZE 0.3F
/* Newton and Schulz's polynomial, with the steep factors that Muon's authors chose. */
#define LINEAR 3.4445F
#define CUBIC (-4.775F)
#define QUINTIC 2.0315F

enum {
    WIDE_ROWS = 64,
    WIDE_COLS = 128,
    ROUNDS = 5,
    SHARED_WEIGHTS = WEIGHT_COUNT - (HEADS - 1) * HEAD_WEIGHTS
};

typedef struct {
    float rows[WIDE_ROWS][WIDE_COLS];
} Wide;

/* A round of Newton and Schulz's iteration, which brings each singular value nearer to 1. */
static void even_out(Wide *matrix, int rows)
{
    float gram[WIDE_ROWS][WIDE_ROWS] = {0};
    Wide next = {0};

    for (int i = 0; i < rows; i++)
        for (int j = 0; j <= i; j++)
            gram[i][j] = gram[j][i] = model_dot(matrix->rows[i], matrix->rows[j], WIDE_COLS);
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < rows; j++)
            model_add(next.rows[i], matrix->rows[j],
                      LINEAR * (float)(i == j) + CUBIC * gram[i][j] +
                          QUINTIC * model_dot(gram[i], gram[j], WIDE_ROWS),
                      WIDE_COLS);
    *matrix = next;
}

/* Makes the matrix's step as long in its weak directions as in its strong ones. */
static void orthogonalise(Descent *descent, void *matrix, int rows, int cols)
{
    float *steps = matrix;
    const ptrdiff_t first = steps - descent->steps.all;
    const int down = rows > cols ? 1 : WIDE_COLS, right = rows > cols ? WIDE_COLS : 1;
    const float size = STEP_SIZE * sqrtf((float)MAX(rows, cols));
    Wide wide = {0};
    float *flat = (float *)&wide;

    for (int i = 0; i < rows * cols; i++)
        steps[i] = 0.9F * descent->means.all[first + i] + 0.1F * descent->slopes.all[first + i];
    const float norm = sqrtf(model_dot(steps, steps, rows * cols)) + 1e-9F;
    for (int i = 0; i < rows * cols; i++)
        flat[i / cols * down + i % cols * right] = steps[i] / norm;
    for (int round = 0; round < ROUNDS; round++)
        even_out(&wide, MIN(rows, cols));
    for (int i = 0; i < rows * cols; i++)
        steps[i] = size * flat[i / cols * down + i % cols * right];
}

void descent_step(Descent *descent, ModelWeights *weights, float rate)
{
    Model *steps = &descent->steps.model;

    for (int i = 0; i < WEIGHT_COUNT; i++) {
        const float slope = descent->slopes.all[i];

        descent->means.all[i] += 0.1F * (slope - descent->means.all[i]);
        descent->squares.all[i] += 0.01F * (slope * slope - descent->squares.all[i]);
        descent->steps.all[i] = descent->means.all[i] / (sqrtf(descent->squares.all[i]) + 1e-4F) *
                                (i < SHARED_WEIGHTS ? 1 : 0.3F);
    }
    orthogonalise(descent, steps->window_in, WINDOW_INPUTS, WINDOW_HIDDEN);
    orthogonalise(descent, steps->window_out, WINDOW_HIDDEN, CHANNELS);
    orthogonalise(descent, steps->heads[HEAD_EVEN].first, FEATURES, HEAD_HIDDEN);
    orthogonalise(descent, steps->heads[HEAD_EVEN].second, HEAD_HIDDEN, HEAD_HIDDEN);
    orthogonalise(descent, steps->heads[HEAD_EVEN].policy, HEAD_HIDDEN, FEATURES);
    for (int i = 0; i < WEIGHT_COUNT; i++)
        weights->all[i] -= rate * (descent->steps.all[i] +
                                   (i < SHARED_WEIGHTS ? DECAY : OWN_HEAD_DECAY) * weights->all[i]);
    for (int i = 0; i < CHANNELS; i++)
        weights->model.cell_bias[i] =
            CLAMP(weights->model.cell_bias[i] * (1 << CHANNEL_BITS), CELL_BIAS_MIN, CELL_BIAS_MAX) /
            (1 << CHANNEL_BITS);
}
