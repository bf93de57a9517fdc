#include "common/computer/simple.h"
#include "tests/unit/suites.h"

typedef struct {
    int games[SIDE_NONE + 1];
    bool seen[19683];
    int positions;
} Census;

static void count_tree(Board *board, Census *census)
{
    int code = 0;

    for (Cell cell = 0; cell < 9; cell++)
        code = code * 3 + board->marks[cell];
    census->positions += !census->seen[code];
    census->seen[code] = true;
    census->games[board_winner(board)] += board->outcome != BOARD_OPEN;
    for (Cell cell = 0; cell < 9; cell++) {
        if (!board_can_play(board, cell))
            continue;
        board_play(board, cell);
        count_tree(board, census);
        board_undo(board);
    }
}

START_TEST(the_3x3_tree_has_the_published_counts)
{
    g_autoptr(Board) board = board_new(&(Rules){3, 3, 3, .variant = VARIANT_FREESTYLE});
    g_autofree Census *census = g_new0(Census, 1);

    count_tree(board, census);
    ck_assert_int_eq(census->games[SIDE_X], 131184);
    ck_assert_int_eq(census->games[SIDE_O], 77904);
    ck_assert_int_eq(census->games[SIDE_NONE], 46080);
    ck_assert_int_eq(census->positions, 5478);
}

static bool holds(const Board *board, int row, int col, Side side)
{
    const Rules *rules = &board->rules;

    return row >= 0 && row < rules->rows && col >= 0 && col < rules->cols &&
           board->marks[row * rules->cols + col] == side;
}

/* Looks at every run on the whole board, and shares no code with the rules. */
static bool oracle_has_line(const Board *board, Side side)
{
    static const int ways[4][2] = {{0, 1}, {1, 0}, {1, 1}, {-1, 1}};
    const Rules *rules = &board->rules;

    for (int start = 0; start < rules->rows * rules->cols * 4; start++) {
        const int row = start / 4 / rules->cols;
        const int col = start / 4 % rules->cols;
        const int *way = ways[start % 4];
        int length = 0;

        while (holds(board, row + length * way[0], col + length * way[1], side))
            length++;
        if (!holds(board, row - way[0], col - way[1], side) &&
            (rules->variant == VARIANT_EXACT ? length == rules->k : length >= rules->k))
            return true;
    }
    return false;
}

static bool agrees_with_oracle(const Board *board, Side mover)
{
    const bool line = oracle_has_line(board, mover);
    const bool full = board->ply == board->rules.rows * board->rules.cols;
    const Side winner = !line                                    ? SIDE_NONE
                        : board->rules.variant == VARIANT_MISERE ? side_other(mover)
                                                                 : mover;

    return board->outcome == (line   ? BOARD_LINE
                              : full ? BOARD_FULL
                                     : BOARD_OPEN) &&
           board_winner(board) == winner && (board_line(board).length >= board->rules.k) == line;
}

START_TEST(random_games_agree_with_an_oracle)
{
    Rng rng = {1};

    for (int game = 0; game < 600; game++) {
        const int max = game % 30 == 0 ? 23 : 6;
        Rules rules = {.rows = 3 + rng_below(&rng, max), .variant = (Variant)(game % 3)};
        rules.cols = 3 + rng_below(&rng, max);
        rules.k = 3 + rng_below(&rng, MIN(MAX(rules.rows, rules.cols) - 2, 5));
        g_autoptr(Board) board = board_new(&rules);
        bool agreed = true;

        while (agreed && board->outcome == BOARD_OPEN) {
            const Side mover = board_turn(board);
            board_play(board, simple_random_move(board, &rng));
            agreed = agrees_with_oracle(board, mover);
        }
        ck_assert_msg(agreed, "game %d, ply %d", game, board->ply);
    }
}

START_TEST(the_random_computer_favours_no_cell)
{
    g_autoptr(Board) board = board_new(&(Rules){3, 3, 3, .variant = VARIANT_FREESTYLE});
    Rng rng = {2};
    int counts[9] = {0};

    board_play(board, 0);
    board_play(board, 4);
    for (int i = 0; i < 70000; i++)
        counts[simple_random_move(board, &rng)]++;
    for (Cell cell = 0; cell < 9; cell++)
        ck_assert_int_le(ABS(counts[cell] - (board_can_play(board, cell) ? 10000 : 0)),
                         board_can_play(board, cell) ? 400 : 0);
}

void add_board_tests(TCase *tests)
{
    tcase_add_test(tests, the_3x3_tree_has_the_published_counts);
    tcase_add_test(tests, random_games_agree_with_an_oracle);
    tcase_add_test(tests, the_random_computer_favours_no_cell);
}
