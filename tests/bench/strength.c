/* Plays the hard computer against a yardstick on 15x15, from random openings, each once with either
 * colour. usage: strength easy|windows|NODES GAMES MILLISECONDS */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/computer/hard.h"
#include "common/computer/simple.h"

enum { OPENING_PLIES = 3, OPENING_REACH = 3 };

static const Rules GOMOKU = {GOMOKU_SIZE, GOMOKU_SIZE, GOMOKU_K, .variant = VARIANT_FREESTYLE};

typedef struct {
    const char *yardstick;
    int64_t think_micros;
    Engine *engines[2]; /* the subject's, and the yardstick's */
    Rng rng;
} Contest;

/* What one window of five through the cell is worth, if only one side has stones in it. */
static int window_worth(const Board *board, int row, int col, Step step)
{
    static const int own[] = {7, 35, 800, 15000, 800000};
    static const int other[] = {0, 15, 400, 1800, 100000};
    int counts[SIDE_NONE + 1] = {0};

    for (int i = 0; i < GOMOKU_K; i++) {
        const Cell cell = rules_cell(&GOMOKU, row + i * step.rows, col + i * step.cols);
        if (cell == CELL_NONE)
            return 0;
        counts[board->marks[cell]]++;
    }
    const int mine = counts[board_turn(board)];
    const int theirs = counts[side_other(board_turn(board))];
    return theirs == 0 ? own[mine] : mine == 0 ? other[theirs] : 0;
}

static Cell windows_move(const Board *board, Rng *rng)
{
    Cell best = CELL_NONE;
    int64_t best_worth = -1;

    for (Cell cell = 0; cell < rules_cell_count(&GOMOKU); cell++) {
        int64_t worth = 0;
        if (!board_can_play(board, cell))
            continue;
        for (int i = 0; i < DIRECTIONS * GOMOKU_K; i++) {
            const Step step = DIRECTION_STEPS[i % DIRECTIONS];
            const int back = i / DIRECTIONS;
            worth += window_worth(board, rules_row(&GOMOKU, cell) - back * step.rows,
                                  rules_col(&GOMOKU, cell) - back * step.cols, step);
        }
        worth = worth * 1000 + rng_below(rng, 1000);
        if (worth > best_worth) {
            best = cell;
            best_worth = worth;
        }
    }
    return best;
}

static bool is_past(void *deadline)
{
    return g_get_monotonic_time() >= *(const int64_t *)deadline;
}

static Cell choose(Contest *contest, const Board *board, bool is_subject)
{
    int64_t deadline = g_get_monotonic_time() + contest->think_micros;

    if (is_subject)
        return hard_move(contest->engines[0], board,
                         &(Effort){.should_stop = is_past, .context = &deadline}, &contest->rng);
    if (strcmp(contest->yardstick, "easy") == 0)
        return simple_easy_move(board, &contest->rng);
    if (strcmp(contest->yardstick, "windows") == 0)
        return windows_move(board, &contest->rng);
    return hard_move(contest->engines[1], board,
                     &(Effort){.nodes = strtoll(contest->yardstick, NULL, 10)}, &contest->rng);
}

static Side play(Contest *contest, int opening, Side subject)
{
    g_autoptr(Board) board = board_new(&GOMOKU);
    Rng opener = {(uint64_t)opening};
    const int first = (GOMOKU_SIZE + 1) / 2 - OPENING_REACH;

    while (board->ply < OPENING_PLIES) {
        const int row = first + rng_below(&opener, 2 * OPENING_REACH + 1);
        const Cell cell =
            rules_cell(&GOMOKU, row, first + rng_below(&opener, 2 * OPENING_REACH + 1));
        if (board_can_play(board, cell))
            board_play(board, cell);
    }
    while (board->outcome == BOARD_OPEN)
        board_play(board, choose(contest, board, board_turn(board) == subject));
    return board_winner(board);
}

int main(int argc, char **argv)
{
    const long games = argc == 4 ? strtol(argv[2], NULL, 10) : 0;

    if (games < 1 || !(strcmp(argv[1], "easy") == 0 || strcmp(argv[1], "windows") == 0 ||
                       strtol(argv[1], NULL, 10) > 0)) {
        fputs("usage: strength easy|windows|NODES GAMES MILLISECONDS\n", stderr);
        return EXIT_FAILURE;
    }
    g_autoptr(Engine) own = hard_new();
    g_autoptr(Engine) other = hard_new();
    Contest contest = {argv[1], strtoll(argv[3], NULL, 10) * 1000, {own, other}, {1}};
    int wins = 0;
    int draws = 0;

    for (int game = 0; game < games; game++) {
        const Side winner = play(&contest, game / 2, stone_at_ply(game));
        wins += winner == stone_at_ply(game);
        draws += winner == SIDE_NONE;
    }
    printf("hard against %s: %d won, %d drawn, %ld lost\n", argv[1], wins, draws,
           games - wins - draws);
    return EXIT_SUCCESS;
}
