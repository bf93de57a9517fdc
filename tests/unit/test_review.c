#include "common/computer/decide.h"
#include "common/computer/review.h"
#include "tests/unit/boards.h"
#include "tests/unit/suites.h"

static const Rules TIC_TAC_TOE = {3, 3, 3, .variant = VARIANT_FREESTYLE};
static const Rules GOMOKU = {15, 15, 5, .variant = VARIANT_FREESTYLE};

static Review *judge(const Board *board, int steps)
{
    g_autoptr(Engine) engine = hard_new();
    Review *review = review_new(board);

    while (!review_step(review, engine) && --steps > 0)
        continue;
    return review;
}

/* For the side to move: 1, 0 or -1. */
static int true_value(Board *board)
{
    int best = -1;

    if (board->outcome != BOARD_OPEN)
        return board->outcome == BOARD_FULL                     ? 0
               : board_winner(board) == board_next_stone(board) ? 1
                                                                : -1;
    for (Cell cell = 0; cell < rules_cell_count(&board->rules) && best < 1; cell++) {
        if (board->marks[cell] != SIDE_NONE)
            continue;
        board_play(board, cell);
        const int value = -true_value(board);
        best = MAX(best, value);
        board_undo(board);
    }
    return best;
}

START_TEST(a_review_of_a_small_board_is_exact)
{
    Rules rules = TIC_TAC_TOE;
    Rng rng = {(uint64_t)_i};

    rules.variant = _i % 4 == 0 ? VARIANT_MISERE : VARIANT_FREESTYLE;
    g_autoptr(Board) board = board_new(&rules);
    while (board->outcome == BOARD_OPEN)
        board_play(board, decide_random(board, &rng).value);
    g_autoptr(Review) review = judge(board, INT_MAX);
    while (board->ply > 0) {
        const int after = -true_value(board);

        board_undo(board);
        const int before = true_value(board);
        const Judgement *move = &review->moves[board->ply];
        ck_assert_int_eq(move->chance, 50 + 50 * (board->ply % 2 ? -after : after));
        ck_assert_int_eq(move->verdict, after == before ? VERDICT_NONE
                                        : after == 0    ? VERDICT_MISSED_WIN
                                                        : VERDICT_LOSING);
        board_play(board, move->best);
        ck_assert_int_eq(-true_value(board), before);
        board_undo(board);
    }
}

/* The two threes of x meet in 8 8. It plays in a corner, and o has an open three, which wins. */
START_TEST(a_missed_win_by_fours_is_found_and_called_losing_if_it_loses)
{
    static const int moves[][2] = {{8, 5},   {8, 4}, {8, 6},  {4, 8}, {8, 7},   {13, 11}, {5, 8},
                                   {13, 12}, {6, 8}, {1, 15}, {7, 8}, {13, 13}, {15, 1}};
    g_autoptr(Board) board = board_new(&GOMOKU);

    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++)
        board_play(board, rules_cell(&GOMOKU, moves[i][0], moves[i][1]));
    g_autoptr(Review) review = judge(board, 1);
    ck_assert_int_eq(review->moves[12].verdict, VERDICT_LOSING);
    ck_assert_int_eq(review->moves[12].best, rules_cell(&GOMOKU, 8, 8));
}

/* 9 5, 9 8 and 5 8 win. 5 9 looks better but spoils that, and leaves a million lines to try. */
START_TEST(a_win_by_fours_is_found_among_many_that_lead_nowhere)
{
    static const int moves[][2] = {{5, 5},  {5, 4},  {5, 6},  {4, 8},  {5, 7},  {9, 4},
                                   {6, 8},  {7, 7},  {7, 8},  {8, 7},  {10, 5}, {6, 10},
                                   {9, 6},  {7, 11}, {9, 7},  {1, 23}, {4, 10}, {1, 24},
                                   {8, 12}, {1, 25}, {11, 5}, {10, 8}, {12, 5}, {13, 5}};
    static const int idle_three[][2] = {{0, 1}, {0, 0}, {0, 2}, {1, 1}, {0, 3}, {1, 2}};
    const Rules rules = {25, 25, .k = 5};
    g_autoptr(Board) board = board_new(&rules);

    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++)
        board_play(board, rules_cell(&rules, moves[i][0], moves[i][1]));
    for (int row = 15; row < 25; row += 3)
        for (int col = 1; col < 25; col += 6)
            for (size_t i = 0; i < G_N_ELEMENTS(idle_three); i++)
                board_play(board,
                           rules_cell(&rules, row + idle_three[i][0], col + idle_three[i][1]));
    g_autoptr(Engine) engine = hard_new();
    const Verdict verdict =
        hard_think(engine, board, &(Effort){1, .nodes_for_fours = 5000}, &(Rng){1});
    ck_assert(verdict.by_fours);
    ck_assert_int_eq(verdict.move, rules_cell(&rules, 9, 5));
}

START_TEST(five_in_a_row_that_is_passed_up_is_a_missed_win_even_if_the_game_stays_won)
{
    static const int moves[][2] = {{8, 8},  {1, 1},  {8, 9},  {1, 5}, {8, 10},
                                   {15, 1}, {8, 11}, {15, 5}, {12, 2}};
    g_autoptr(Board) board = board_new(&GOMOKU);

    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++)
        board_play(board, rules_cell(&GOMOKU, moves[i][0], moves[i][1]));
    g_autoptr(Review) review = judge(board, 1);
    ck_assert(review->moves[8].verdict == VERDICT_MISSED_WIN && review->moves[8].chance == 100);
}

/* White is lost before a4, and a short search cannot tell which defence lasts longest. */
START_TEST(in_a_lost_position_no_other_move_is_called_better)
{
    g_autoptr(Board) board =
        board_after(VARIANT_CARO, "h8 g8 i8 a1 j8 m8 k8 a2 l8 a3 h9 a4 h10 a5");
    g_autoptr(Review) review = judge(board, 14);
    int lost = 0;

    for (int ply = 1; ply < board->ply; ply += 2) {
        if (review->moves[ply].chance < 100 || review->moves[ply].verdict != VERDICT_NONE)
            continue;
        ck_assert_int_eq(review->moves[ply].best, board->moves[ply]);
        lost++;
    }
    ck_assert_int_gt(lost, 0);
}

static bool at_once(void *calls)
{
    ++*(int *)calls;
    return true;
}

START_TEST(a_review_and_a_level_of_fixed_strength_can_be_stopped)
{
    g_autoptr(Engine) engine = hard_new();
    g_autoptr(Board) board = board_new(&GOMOKU);
    int calls = 0;

    board_play(board, rules_cell(&GOMOKU, 8, 8));
    decide_at_level(engine, board, level_of_number(11), &(Effort){0, at_once, .context = &calls},
                    &(Rng){1});
    ck_assert_int_eq(calls, 1);
    g_autoptr(Review) review = review_new(board);
    review->nodes = INT_MAX / 8;
    review->effort = (Effort){.should_stop = at_once, .context = &calls};
    ck_assert(review_step(review, engine) && calls > 1);
}

static GameEvent decide_at(int level, Engine *engine, const Board *board, Rng *rng)
{
    return level == 0 ? decide_easy(board, rng)
                      : decide_at_level(engine, board, level == 1 ? LEVEL_MEDIUM : LEVEL_STRONG,
                                        &(Effort){0}, rng);
}

START_TEST(each_level_beats_the_one_below)
{
    enum { GAMES = 20 };
    g_autoptr(Engine) engine = hard_new();
    Rng rng = {1};
    int wins = 0;

    for (int game = 0; game < GAMES; game++) {
        g_autoptr(Board) board = board_new(&GOMOKU);

        while (board->outcome == BOARD_OPEN)
            board_play(board,
                       decide_at(_i + ((board->ply + game) % 2 == 0), engine, board, &rng).value);
        wins += board_winner(board) == stone_after(SIDE_X, game);
    }
    ck_assert_int_gt(wins, GAMES * 2 / 3);
}

void add_review_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_review_of_a_small_board_is_exact, 0, 20);
    tcase_add_loop_test(tests, each_level_beats_the_one_below, 0, 2);
    tcase_add_test(tests, in_a_lost_position_no_other_move_is_called_better);
    tcase_add_test(tests, a_review_and_a_level_of_fixed_strength_can_be_stopped);
    tcase_add_test(tests, a_missed_win_by_fours_is_found_and_called_losing_if_it_loses);
    tcase_add_test(tests, a_win_by_fours_is_found_among_many_that_lead_nowhere);
    tcase_add_test(tests,
                   five_in_a_row_that_is_passed_up_is_a_missed_win_even_if_the_game_stays_won);
}
