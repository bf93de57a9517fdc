/* The computer plays itself, and writes the games with its scores. */
#include <stdio.h>
#include <stdlib.h>

#include "common/computer/simple.h"
#include "tests/train/openings.h"
#include "tests/train/samples.h"

/* Now and then a careless move is tried, since a search meets mostly such positions. */
enum { CARELESS_ONE_IN = 14, RENJU_ONE_IN = 5 };

static void play(Engine *engine, const Effort *effort, Rng *rng, SampleGame *game)
{
    const Rules rules = {GOMOKU_SIZE, GOMOKU_SIZE, GOMOKU_K,
                         .variant =
                             rng_below(rng, RENJU_ONE_IN) ? VARIANT_FREESTYLE : VARIANT_RENJU};
    g_autoptr(Board) board = openings_make(engine, &rules, effort, rng);

    *game = (SampleGame){.rules = rules};
    for (; game->count < board->ply; game->count++)
        game->plies[game->count] = (SamplePly){board->moves[game->count], CELL_NONE, 0};
    while (board->outcome == BOARD_OPEN && board->ply < SAMPLE_PLIES_MAX) {
        const Verdict verdict = hard_think(engine, board, effort, rng);
        const bool careless = rng_below(rng, CARELESS_ONE_IN) == 0 && verdict.score > 0;
        const Cell cell = (Cell)(careless ? simple_easy_move(board, rng) : verdict.move);

        game->plies[game->count++] = (SamplePly){cell, verdict.move, (int16_t)verdict.score};
        board_play(board, cell);
    }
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

    for (long left = strtol(argv[2], NULL, 10); left > 0; left--) {
        play(engine, &effort, &rng, &game);
        if (fwrite(&game, sizeof game, 1, stdout) != 1)
            return EXIT_FAILURE;
    }
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
