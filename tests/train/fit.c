/* Fits the network to games of self-play, and prints its weights as C. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/rng.h"
#include "common/computer/hard.h"
#include "common/computer/threats.h"
#include "tests/train/descent.h"
#include "tests/train/gradient.h"

enum { REPORTS = 4, NUMBERS_A_LINE = 24, WARM_UP_STEPS = 100, GAMES_TO_ONE_HELD_BACK = 41 };

/* So much of a position's target comes from the next one's, and the rest from its own score. */
#define FORESIGHT 0.7
#define RATE 0.008F

typedef struct {
    GArray *fitted;
    GArray *held_back; /* to show how well the fit carries over to other games */
    GPtrArray *files;
} Samples;

/* A position that a search settles by its threats alone is never evaluated. */
static void add_sample(GArray *samples, SearchState *state, Sample sample)
{
    const Position *position = &state->position;
    const SamplePly *ply = &sample.game->plies[sample.ply];
    const Point best = point_of(&position->rules, ply->best);
    const Side other = side_other(position->turn);

    if (threats_verdict(position) != 0 || position_count(position, other, THREAT_FIVE))
        return;
    sample.moves = threats_candidates(position);
    sample.has_move =
        ply->score > -SCORE_DECIDED && (sample.moves.rows[point_row(best)] >> point_col(best) & 1);
    sample.has_value = threats_win_by_fours(state) == 0;
    g_array_append_val(samples, sample);
}

static void find_chances(const SampleGame *game, float chances[SAMPLE_PLIES_MAX])
{
    double chance = 0;

    for (int ply = game->count - 1; game->plies[ply].best != CELL_NONE; ply--) {
        const SamplePly *at = &game->plies[ply];
        /* A forced move has a score of 0, which says nothing. */
        const double foresight =
            ply == game->count - 1 || at->played != at->best || ABS(at->score) >= SCORE_DECIDED ? 0
            : at->score == 0                                                                    ? 1
                             : FORESIGHT;

        chance = foresight * (1 - chance) + (1 - foresight) * score_chance(at->score);
        chances[ply] = (float)chance;
    }
}

static void add_game(GArray *samples, Engine *engine, const SampleGame *game)
{
    SearchState *state = hard_search_state(engine);
    Position *position = &state->position;
    g_autoptr(Board) board = board_new(&game->rules);
    float chances[SAMPLE_PLIES_MAX] = {0};

    find_chances(game, chances);
    search_state_begin(state, board, &(Effort){0}, NULL);
    for (int ply = 0; ply < game->count; ply++) {
        if (game->plies[ply].best != CELL_NONE)
            add_sample(samples, state, (Sample){game, ply, .chance = chances[ply]});
        position_play(position, point_of(&game->rules, game->plies[ply].played));
        position->search_ply = 0; /* no move is taken back */
    }
}

/* An engine for each variant, since a change of rules empties its tables. */
static bool add_file(Samples *samples, Engine *const *engines, const char *path)
{
    char *bytes = NULL;
    size_t size = 0;

    if (!g_file_get_contents(path, &bytes, &size, NULL))
        return false;
    g_ptr_array_add(samples->files, bytes);
    for (size_t i = 0; i < size / sizeof(SampleGame); i++) {
        const SampleGame *game = (const SampleGame *)(void *)bytes + i;

        add_game(i % GAMES_TO_ONE_HELD_BACK ? samples->fitted : samples->held_back,
                 engines[game->rules.variant], game);
    }
    return true;
}

static bool add_files(Samples *samples, char **paths)
{
    Engine *engines[VARIANT_UNKNOWN];

    for (int variant = 0; variant < VARIANT_UNKNOWN; variant++)
        engines[variant] = hard_new();
    while (*paths && add_file(samples, engines, *paths))
        paths++;
    for (int variant = 0; variant < VARIANT_UNKNOWN; variant++)
        hard_free(engines[variant]);
    return !*paths;
}

static void randomise(ModelWeights *weights, Rng *rng)
{
    for (int i = 0; i < WEIGHT_COUNT - (HEADS - 1) * HEAD_WEIGHTS; i++)
        weights->all[i] = (float)(rng_below(rng, 2001) - 1000) / 12000;
    /* The pool sums a hundred cells, so a channel begins nearly closed. */
    for (int i = 0; i < CHANNELS; i++)
        weights->model.cell_bias[i] = -0.25F;
}

static void report(Trainer *trainer, const Model *model, const GArray *samples, Loss fitted)
{
    g_autofree Model *ignored = g_new(Model, 1);
    const unsigned count = MIN(samples->len / BATCH, 100) * BATCH;
    const Sample *chosen[BATCH];
    Loss loss = {0};

    for (unsigned i = 0; i < count; i++) {
        chosen[i % BATCH] = &g_array_index(samples, Sample, (uint64_t)i * samples->len / count);
        if ((i + 1) % BATCH == 0)
            trainer_run(trainer, model, chosen, ignored, &loss);
    }
    fprintf(stderr, "squared error %.5f (%.5f held back), loss on moves %.4f (%.4f)\n",
            fitted.value, loss.value / count, fitted.policy, loss.policy / count);
}

/* The rate rises briefly, and then falls to nothing. */
static void fit(ModelWeights *weights, const Samples *samples, int steps, Rng *rng)
{
    Trainer *trainer = trainer_new();
    Descent *descent = large_new(sizeof *descent);
    const int between_reports = MAX(steps / REPORTS, 1);
    Loss loss = {0};

    fprintf(stderr, "%u positions\n", samples->fitted->len);
    for (int step = 1; step <= steps; step++) {
        const Sample *chosen[BATCH];

        for (int i = 0; i < BATCH; i++)
            chosen[i] =
                &g_array_index(samples->fitted, Sample, rng_below(rng, (int)samples->fitted->len));
        trainer_run(trainer, &weights->model, chosen, &descent->slopes.model, &loss);
        descent_step(descent, weights,
                     RATE * fminf((float)step / WARM_UP_STEPS, 1) * (float)(steps - step) /
                         (float)steps);
        if (step % between_reports != 0)
            continue;
        report(trainer, &weights->model, samples->held_back,
               (Loss){loss.value / between_reports / BATCH, loss.policy / between_reports / BATCH});
        loss = (Loss){0};
    }
    free(descent);
    free(trainer);
}

static void print(const ModelWeights *weights)
{
    puts("/* Generated by `make weights`, from games of the computer against itself. Do not edit. "
         "*/\n#include \"common/computer/weights.h\"\n\n/* clang-format off */\nconst "
         "TrainedWeights "
         "TRAINED = {{");
    for (int i = 0; i < WEIGHT_COUNT; i++)
        printf("%ld,%s", lroundf(weights->all[i] * (1 << WEIGHT_BITS)),
               (i + 1) % NUMBERS_A_LINE ? "" : "\n");
    puts("}};");
}

static bool fit_files(Samples *samples, bool afresh, int steps, char **paths)
{
    ModelWeights weights = {0};

    if (!add_files(samples, paths) || samples->held_back->len < BATCH)
        return false;
    Rng rng = {samples->fitted->len};
    for (int i = 0; i < WEIGHT_COUNT && !afresh; i++)
        weights.all[i] = (float)TRAINED.all[i] / (1 << WEIGHT_BITS);
    if (afresh)
        randomise(&weights, &rng);
    fit(&weights, samples, steps, &rng);
    print(&weights);
    return true;
}

int main(int argc, char **argv)
{
    g_autoptr(GArray) fitted = g_array_new(FALSE, FALSE, sizeof(Sample));
    g_autoptr(GArray) held_back = g_array_new(FALSE, FALSE, sizeof(Sample));
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);

    if (argc < 4 || !fit_files(&(Samples){fitted, held_back, files}, strcmp(argv[1], "afresh") == 0,
                               (int)strtol(argv[2], NULL, 10), argv + 3)) {
        fputs("usage: fit afresh|on STEPS FILE... >weights.c, with 2,000 games or more that play "
              "has written\n",
              stderr);
        return EXIT_FAILURE;
    }
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
