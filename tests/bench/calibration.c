/* Whether the chances of an analysis come true. It reads games from standard input, one a line in
 * the form h8i9j7. From positions of each, two equal computers play on. */
#include <stdio.h>
#include <stdlib.h>

#include "common/computer/analysis.h"
#include "common/protocol/vocabulary.h"

enum {
    FIRST_PLY = 5,
    PLIES_APART = 3,
    ANALYSIS_STEPS = 2,
    PLAYER_NODES = 3000,
    DRAWN_AFTER = 80,
    TENS = 11
};

/* The positions whose chance rounds to one multiple of ten, for the side that is ahead. */
typedef struct {
    int count;
    int chances;
    int halves;
} Bucket;

/* X's half points. */
static int play_on(Engine *const players[2], const Board *start, Rng *rng)
{
    g_autoptr(Board) board = board_copy(start);

    while (board->outcome == BOARD_OPEN && board->ply < start->ply + DRAWN_AFTER)
        board_play(board, hard_think(players[board->ply % 2], board,
                                     &(Effort){PLAYER_NODES, .forgetful = true}, rng)
                              .move);
    return board_winner(board) == SIDE_NONE ? 1 : 2 * (board_winner(board) == SIDE_X);
}

static void try_position(Engine *const players[2], const Board *board, Rng *rng, Bucket *buckets)
{
    g_autoptr(Analysis) analysis = analysis_new(board, 1);

    for (int step = 0; step < ANALYSIS_STEPS && !analysis->best.final; step++)
        analysis_step(analysis, players[0]);
    const int chance = analysis->best.lines[0].chance;
    const int ahead = MAX(chance, 100 - chance);
    if (ahead == 100)
        return;
    const int halves = play_on(players, board, rng);
    Bucket *bucket = &buckets[(ahead + 5) / 10];

    bucket->count++;
    bucket->chances += ahead;
    bucket->halves += chance == ahead ? halves : 2 - halves;
}

static void try_game(Engine *const players[2], const Rules *rules, char *moves, Rng *rng,
                     Bucket *buckets)
{
    g_autoptr(Board) board = board_new(rules);

    while (g_ascii_islower(*moves)) {
        const int col = *moves - 'a' + 1;
        const Cell cell = rules_cell(rules, (int)strtol(moves + 1, &moves, 10), col);

        if (!board_can_play(board, cell))
            return;
        if (board->ply >= FIRST_PLY && board->ply < DRAWN_AFTER / 2 &&
            board->ply % PLIES_APART == 0)
            try_position(players, board, rng, buckets);
        board_play(board, cell);
    }
}

int main(int argc, char **argv)
{
    const Rules rules = {GOMOKU_SIZE, GOMOKU_SIZE, GOMOKU_K,
                         .variant = (Variant)vocabulary_find(
                             VARIANT_WORDS, argc == 2 ? argv[1] : "", VARIANT_UNKNOWN)};
    g_autoptr(Engine) one = hard_new();
    g_autoptr(Engine) other = hard_new();
    Bucket buckets[TENS] = {0};
    Rng rng = {1};

    if (!rules_valid(&rules)) {
        fputs("usage: calibration VARIANT <GAMES\n", stderr);
        return EXIT_FAILURE;
    }
    for (char line[4 * CELLS_MAX]; fgets(line, sizeof line, stdin);)
        try_game((Engine *[]){one, other}, &rules, line, &rng, buckets);
    for (const Bucket *bucket = buckets; bucket < buckets + TENS; bucket++)
        if (bucket->count > 0)
            printf("%d positions with a mean chance of %.1f scored %.1f%%\n", bucket->count,
                   (double)bucket->chances / bucket->count, 50.0 * bucket->halves / bucket->count);
    return EXIT_SUCCESS;
}
