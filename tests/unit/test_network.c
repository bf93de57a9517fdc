/* The network, and the search's shortcuts that must not change a result. */
#include <stdlib.h>

#include "common/computer/hard.h"
#include "common/computer/search_state.h"
#include "common/computer/simple.h"
#include "common/rules/renju.h"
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

void add_network_tests(TCase *tests)
{
    tcase_add_loop_test(tests, vector_code_and_portable_code_make_the_same_moves, 0,
                        G_N_ELEMENTS(RULES));
    tcase_add_loop_test(tests, a_network_that_follows_a_search_sees_what_a_new_one_does, 0,
                        G_N_ELEMENTS(RULES));
    tcase_add_test(tests, a_search_knows_each_forbidden_cell);
}
