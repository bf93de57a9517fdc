/* Fits the network to games of self-play, and prints its weights as C. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/rng.h"
#include "common/computer/threats.h"
#include "tests/train/gradient.h"

enum { BATCH = 512, REPORTS = 5, NUMBERS_A_LINE = 24 };

/* So much of a position's target comes from the next one's, and the rest from its own score. */
#define FORESIGHT 0.6
#define RATE 0.003F
#define DECAY 0.02F

/* A position that a search settles by its threats alone is never evaluated. */
static void add_sample(GArray *samples, Position *position, const Board *board, Sample sample)
{
    const SamplePly *ply = &sample.game->plies[sample.ply];
    const Point best = point_of(&board->rules, ply->best);

    position_set(position, board);
    const Side other = side_other(position->turn);
    if (threats_verdict(position) != 0 || position_count(position, other, THREAT_FIVE))
        return;
    if (position_count(position, other, THREAT_OPEN_FOUR))
        position_defences(position, position_find(position, other, THREAT_OPEN_FOUR),
                          &sample.moves);
    else
        position_near(position, &sample.moves);
    sample.has_move =
        ply->score > -SCORE_DECIDED && (sample.moves.rows[point_row(best)] >> point_col(best) & 1);
    g_array_append_val(samples, sample);
}

static void add_game(GArray *samples, Position *position, const SampleGame *game)
{
    g_autoptr(Board) board = board_new(&game->rules);
    double chance = 0;

    for (int ply = 0; ply < game->count; ply++)
        board_play(board, game->plies[ply].played);
    for (int ply = game->count - 1; game->plies[ply].best != CELL_NONE; ply--) {
        const SamplePly *at = &game->plies[ply];
        /* A forced move has a score of 0, which says nothing. */
        const double foresight =
            ply == game->count - 1 || at->played != at->best || ABS(at->score) >= SCORE_DECIDED ? 0
            : at->score == 0                                                                    ? 1
                             : FORESIGHT;

        chance = foresight * (1 - chance) + (1 - foresight) * score_chance(at->score);
        board_undo(board);
        add_sample(samples, position, board, (Sample){game, ply, .chance = (float)chance});
    }
}

static bool add_file(GArray *samples, GPtrArray *owned, const char *path)
{
    g_autofree Position *position = g_new0(Position, 1);
    char *bytes = NULL;
    size_t size = 0;

    if (!g_file_get_contents(path, &bytes, &size, NULL))
        return false;
    g_ptr_array_add(owned, bytes);
    patterns_init(&position->patterns);
    for (size_t i = 0; i < size / sizeof(SampleGame); i++)
        add_game(samples, position, (const SampleGame *)(void *)bytes + i);
    return true;
}

static void randomise(Weights *weights, Rng *rng)
{
    for (int i = 0; i < WEIGHT_COUNT; i++)
        weights->all[i] = (float)(rng_below(rng, 2001) - 1000) / 8000;
    for (HeadKind kind = 1; kind < HEADS; kind++)
        weights->layers.heads[kind] = weights->layers.heads[HEAD_EVEN];
}

/* Renju has few games, so its heads are drawn towards the even one. */
static void draw_heads_together(Weights *weights, float rate)
{
    enum { SIZE = sizeof(Head) / sizeof(float), FIRST = offsetof(Layers, heads) / sizeof(float) };

    for (int i = FIRST + SIZE; i < WEIGHT_COUNT; i++)
        weights->all[i] += rate * (weights->all[FIRST + (i - FIRST) % SIZE] - weights->all[i]);
}

/* AdamW, at a rate that rises briefly and then falls to nothing. */
static void fit(Weights *weights, const GArray *samples, int steps, Rng *rng)
{
    g_autofree Trainer *trainer = trainer_new();
    g_autofree Weights *state = g_new0(Weights, 3);
    float *slopes = state[0].all, *means = state[1].all, *squares = state[2].all;
    const int between_reports = MAX(steps / REPORTS, 1);
    Loss loss = {0};

    for (int step = 1; step <= steps; step++) {
        const float rate =
            RATE * fminf((float)step / 200, 1) * (float)(steps - step) / (float)steps;
        const Sample *chosen[BATCH];

        for (int i = 0; i < BATCH; i++)
            chosen[i] = &g_array_index(samples, Sample, rng_below(rng, (int)samples->len));
        trainer_run(trainer, &weights->layers, chosen, BATCH, &state[0].layers, &loss);
        for (int i = 0; i < WEIGHT_COUNT; i++) {
            means[i] += 0.1F * (slopes[i] - means[i]);
            squares[i] += 0.01F * (slopes[i] * slopes[i] - squares[i]);
            weights->all[i] -=
                rate * (means[i] / (sqrtf(squares[i]) + 1e-4F) + DECAY * weights->all[i]);
        }
        draw_heads_together(weights, rate * 2);
        if (step % between_reports != 0)
            continue;
        fprintf(stderr, "%u positions, step %d: squared error %.4f, loss on moves %.3f\n",
                samples->len, step, loss.value / between_reports / BATCH,
                loss.policy / between_reports / BATCH);
        loss = (Loss){0};
    }
}

static void print(const Weights *weights)
{
    puts("/* Generated by `make weights`, from games of the computer against itself. Do not edit. "
         "*/\n#include \"common/computer/weights.h\"\n\n/* clang-format off */\nconst int16_t "
         "TRAINED_WEIGHTS[WEIGHT_COUNT] = {");
    for (int i = 0; i < WEIGHT_COUNT; i++)
        printf("%ld,%s", lroundf(weights->all[i] * WEIGHT_UNIT),
               (i + 1) % NUMBERS_A_LINE ? "" : "\n");
    puts("};");
}

int main(int argc, char **argv)
{
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(Sample));
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
    g_autofree Weights *weights = g_new(Weights, 1);
    bool good = argc > 3;

    for (int i = 3; good && i < argc; i++)
        good = add_file(samples, owned, argv[i]);
    if (!good || samples->len == 0) {
        fputs("usage: fit afresh|on STEPS FILE... >weights.c, with files that play has written\n",
              stderr);
        return EXIT_FAILURE;
    }
    Rng rng = {samples->len};
    if (strcmp(argv[1], "afresh") == 0)
        randomise(weights, &rng);
    else
        weights_load(weights);
    fit(weights, samples, (int)strtol(argv[2], NULL, 10), &rng);
    print(weights);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
