/* The network, and the search's shortcuts that must not change a result. */
#include <stdlib.h>

#include "common/computer/hard.h"
#include "common/computer/search_state.h"
#include "common/computer/simple.h"
#include "common/rules/renju.h"
#include "tests/unit/boards.h"
#include "tests/unit/suites.h"

static const Rules RULES[] = {{15, 15, 5, .variant = VARIANT_FREESTYLE},
                              {15, 15, 5, .variant = VARIANT_RENJU},
                              {20, 20, 5, .variant = VARIANT_EXACT},
                              {9, 25, 5, .variant = VARIANT_CARO}};

START_TEST(vector_code_and_portable_code_make_the_same_moves)
{
    g_autoptr(Engine) fastest = hard_new();
    g_autoptr(Engine) portable = hard_new_portable();
    g_autoptr(Board) board = board_new(&RULES[_i]);

    while (board->outcome == BOARD_OPEN && board->ply < 16) {
        const Verdict one = hard_think(fastest, board, &(Effort){.nodes = 500}, &(Rng){1});
        const Verdict other = hard_think(portable, board, &(Effort){.nodes = 500}, &(Rng){1});

        ck_assert_int_eq(one.move, other.move);
        ck_assert_int_eq(one.score, other.score);
        board_play(board, one.move);
    }
}
END_TEST

static int value_afresh(Network *network, Position *position, const Board *board)
{
    network_set(network, board);
    position_set(position, board);
    return network_value(network, position);
}

START_TEST(a_network_that_follows_a_search_sees_what_a_new_one_does)
{
    g_autoptr(Engine) one = hard_new();
    g_autoptr(Engine) other = hard_new();
    Position *searched = &hard_search_state(one)->position;
    Network *follower = network_new(kernels_fastest());
    Network *fresh = network_new(kernels_fastest());
    g_autoptr(Board) board = board_new(&RULES[_i]);
    Rng rng = {3};

    value_afresh(follower, searched, board);
    for (int step = 0; step < 150; step++) {
        if (board->outcome != BOARD_OPEN || (board->ply > 0 && rng_below(&rng, 5) < 2)) {
            board_undo(board);
            position_undo(searched);
        } else {
            board_play(board, simple_easy_move(board, &rng));
            position_play(searched, point_of(&board->rules, board_last(board)));
        }
        if (step % 3 == 0 && board->outcome == BOARD_OPEN)
            ck_assert_int_eq(network_value(follower, searched),
                             value_afresh(fresh, &hard_search_state(other)->position, board));
    }
    free(follower);
    free(fresh);
}
END_TEST

START_TEST(a_search_knows_each_forbidden_cell)
{
    g_autoptr(Engine) engine = hard_new();
    Position *position = &hard_search_state(engine)->position;
    int fouls[FOUL_DOUBLE_THREE + 1] = {0};
    Rng rng = {5};

    for (int round = 0; round < 300; round++) {
        g_autoptr(Board) board = board_new(&RULES[1]);

        for (Cell cell = 0; cell < rules_cell_count(&board->rules); cell++)
            if (rng_below(&rng, 10) < 2 + round % 4)
                board_give_stone(board, cell, rng_below(&rng, 5) ? SIDE_X : SIDE_O);
        board_give_turn(board, SIDE_X);
        position_set(position, board);
        for (Cell cell = 0; cell < rules_cell_count(&board->rules); cell++) {
            const Foul foul = board->marks[cell] == SIDE_NONE
                                  ? renju_foul(board->marks, 15, 15, cell)
                                  : FOUL_NONE;

            fouls[foul]++;
            if (foul != FOUL_NONE)
                ck_assert(position_is_forbidden(position, point_of(&board->rules, cell)));
        }
    }
    ck_assert(fouls[FOUL_OVERLINE] > 100 && fouls[FOUL_DOUBLE_FOUR] > 100 &&
              fouls[FOUL_DOUBLE_THREE] > 100);
}
END_TEST

/* White must block on a cell that black may not play; and black's open four would be a foul. */
START_TEST(white_is_not_lost_where_a_foul_of_black_saves_it)
{
    static const char *const games[] = {
        "e9 k11 k6 f4 f7 f10 i11 g9 j6 h11 h10 g5 i8 l10 g6 g4 j7 j9 h8 j8 e11 i6 h6",
        "e11 d8 k5 h7 g9 d10 i7 e4 k9 h5 k6 i5 i9"};
    g_autoptr(Engine) engine = hard_new();
    g_autoptr(Board) board = board_after(VARIANT_RENJU, games[_i]);

    ck_assert_int_ge(hard_think(engine, board, &(Effort){.nodes = 20000}, &(Rng){1}).score,
                     SCORE_DECIDED);
}
END_TEST

/* After white fills the corner, black's only cell makes an overline. */
START_TEST(a_side_without_a_legal_cell_draws)
{
    g_autoptr(Engine) engine = hard_new();
    g_autoptr(Board) board = board_new(&RULES[1]);
    bool barred[CELLS_MAX] = {[3] = true};

    for (Cell cell = 0; cell < 224; cell++)
        if (cell != 3)
            board_give_stone(board, cell,
                             cell < 7 ? cell == 6 : (Side)((cell % 15 / 2 + cell / 15) % 2));
    board_give_turn(board, SIDE_O);
    const Verdict verdict = hard_think(engine, board, &(Effort){1000, .barred = barred}, &(Rng){1});
    board_play(board, verdict.move);
    ck_assert_int_eq(board->outcome, BOARD_FULL);
    ck_assert_int_eq(verdict.score, 0);
}
END_TEST

START_TEST(a_search_with_barred_cells_still_makes_five)
{
    g_autoptr(Engine) engine = hard_new();
    g_autoptr(Board) board = board_after(VARIANT_FREESTYLE, "a15 a7 b15 b7 c15 c7 d15 d7");
    const bool barred[CELLS_MAX] = {[20] = true};
    const Verdict verdict = hard_think(engine, board, &(Effort){1000, .barred = barred}, &(Rng){1});

    ck_assert_int_eq(verdict.move, 4);
    ck_assert_int_ge(verdict.score, SCORE_DECIDED);
}
END_TEST

START_TEST(an_idle_four_before_a_double_three_is_no_win_by_fours)
{
    g_autoptr(Engine) engine = hard_new();
    g_autoptr(Board) board =
        board_after(VARIANT_FREESTYLE, "b14 a14 c14 o15 d14 o1 f8 a1 g8 m1 h10 o8 h9 a5");
    const Verdict verdict =
        hard_think(engine, board, &(Effort){5000, .nodes_for_fours = 5000}, &(Rng){1});

    ck_assert(verdict.score >= SCORE_DECIDED && !verdict.by_fours);
}
END_TEST

START_TEST(a_forgetful_search_is_the_same_after_any_other)
{
    g_autoptr(Engine) engine = hard_new();
    g_autoptr(Board) board = board_after(VARIANT_FREESTYLE, "h8 h9 j7 i8 j10");
    const Effort effort = {1000, .forgetful = true};
    const Verdict first = hard_think(engine, board, &effort, &(Rng){1});

    hard_think(engine, board, &(Effort){.nodes = 20000}, &(Rng){1});
    const Verdict again = hard_think(engine, board, &effort, &(Rng){1});
    ck_assert(first.move == again.move && first.score == again.score && first.depth == again.depth);
}
END_TEST

void add_network_tests(TCase *tests)
{
    tcase_add_loop_test(tests, white_is_not_lost_where_a_foul_of_black_saves_it, 0, 2);
    tcase_add_test(tests, a_side_without_a_legal_cell_draws);
    tcase_add_test(tests, a_search_with_barred_cells_still_makes_five);
    tcase_add_test(tests, an_idle_four_before_a_double_three_is_no_win_by_fours);
    tcase_add_test(tests, a_forgetful_search_is_the_same_after_any_other);
    tcase_add_loop_test(tests, vector_code_and_portable_code_make_the_same_moves, 0,
                        G_N_ELEMENTS(RULES));
    tcase_add_loop_test(tests, a_network_that_follows_a_search_sees_what_a_new_one_does, 0,
                        G_N_ELEMENTS(RULES));
    tcase_add_test(tests, a_search_knows_each_forbidden_cell);
}
