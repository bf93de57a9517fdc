/* The computer plays itself, and writes the games with its scores. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/train/openings.h"
#include "tests/train/samples.h"

enum { TRIAL_ONE_IN = 6, TRIAL_RANK_MAX = 6, QUICK_SHARE = 4, QUICK_FROM_PLY = 70 };

/* The games take these in turn. */
static const Variant VARIANTS[] = {VARIANT_FREESTYLE, VARIANT_RENJU,     VARIANT_FREESTYLE,
                                   VARIANT_CARO,      VARIANT_FREESTYLE, VARIANT_EXACT,
                                   VARIANT_FREESTYLE, VARIANT_RENJU};

/* A likely move other than the best, since a search meets mostly the positions after those. */
static Cell choose_trial(Engine *engine, const Board *board, Effort effort, Cell best, Rng *rng)
{
    bool barred[CELLS_MAX] = {0};
    Cell cell = best;

    effort.nodes = 1;
    effort.barred = barred;
    for (int rank = rng_below(rng, TRIAL_RANK_MAX); rank >= 0; rank--) {
        barred[cell] = true;
        cell = hard_think(engine, board, &effort, rng).move;
    }
    return cell;
}

static void play(Engine *engine, Variant variant, const Effort *effort, Rng *rng, SampleGame *game)
{
    const Rules rules = {GOMOKU_SIZE, GOMOKU_SIZE, GOMOKU_K, .variant = variant};
    /* For the opening, and for the few games that go on towards a draw. */
    const Effort quick = {effort->nodes / QUICK_SHARE, .untrained = effort->untrained};
    g_autoptr(Board) board = openings_make(engine, &rules, &quick, rng);

    *game = (SampleGame){.rules = rules};
    for (; game->count < board->ply; game->count++)
        game->plies[game->count] = (SamplePly){board->moves[game->count], CELL_NONE, 0};
    while (board->outcome == BOARD_OPEN && board->ply < SAMPLE_PLIES_MAX) {
        const Verdict verdict =
            hard_think(engine, board, board->ply < QUICK_FROM_PLY ? effort : &quick, rng);
        /* Only the side that is ahead tries one, which keeps the game open. */
        const bool tries =
            rng_below(rng, TRIAL_ONE_IN) == 0 && verdict.score > 0 && verdict.depth > 0;
        const Cell cell =
            (Cell)(tries ? choose_trial(engine, board, *effort, verdict.move, rng) : verdict.move);

        game->plies[game->count++] = (SamplePly){cell, verdict.move, (int16_t)verdict.score};
        board_play(board, cell);
    }
    if (board->outcome == BOARD_OPEN)
        game->plies[game->count - 1].score = 0;
}

int main(int argc, char **argv)
{
    if (argc < 4) {
        fputs("usage: play SEED GAMES NODES [untrained] >FILE\n", stderr);
        return EXIT_FAILURE;
    }
    g_autoptr(Engine) engine = hard_new();
    const Effort effort = {strtoll(argv[3], NULL, 10), .untrained = argc > 4};
    Rng rng = {strtoull(argv[1], NULL, 10) << 32};
    SampleGame game;

    for (size_t done = 0; done < strtoul(argv[2], NULL, 10); done++) {
        play(engine, VARIANTS[done % G_N_ELEMENTS(VARIANTS)], &effort, &rng, &game);
        if (fwrite(&game, sizeof game, 1, stdout) != 1)
            return EXIT_FAILURE;
    }
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
