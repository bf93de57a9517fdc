#include <string.h>

#include "common/computer/hard.h"
#include "common/computer/simple.h"
#include "common/computer/threats.h"
#include "tests/unit/suites.h"

static const Effort BRIEF = {.nodes = 20000};

/* The drawing lies near the middle of a 15x15 board. Its stars are the right moves. */
typedef struct {
    const char *name;
    Variant variant;
    const char *rows[9];
} Problem;

// clang-format off
static const Problem TACTICS[] = {
    {"win in one", VARIANT_FREESTYLE, {
        "oxxxx*",
        "......",
        ".ooo.."}},
    {"win rather than block", VARIANT_FREESTYLE, {
        "xx*xx.",
        "......",
        ".oooo."}},
    {"block", VARIANT_FREESTYLE, {
        "xoooo*",
        "......",
        ".xxx.."}},
    {"open four", VARIANT_FREESTYLE, {
        ".*xxx*.",
        ".......",
        "..ooo.."}},
    {"stop an open three", VARIANT_FREESTYLE, {
        "*oo*o*",
        "......",
        "x.....",
        "......",
        "......",
        "x....x"}},
    {"double three", VARIANT_FREESTYLE, {
        "o.......o",
        ".........",
        "...xx*...",
        ".....x...",
        ".....x...",
        ".........",
        "o.......o"}},
    {"six do not win", VARIANT_EXACT, {
        "oxxx.xxo",
        "........",
        "xoooo*..",
        "........",
        "o......."}},
    {"six need no block", VARIANT_EXACT, {
        "xooo.oox",
        "........",
        ".*xxx*.."}},
};
// clang-format on

static Cell cell_in_drawing(const Rules *rules, int row, int col)
{
    return rules_cell(rules, row + 4, col + 4);
}

static Board *set_up(Variant variant, const char *const *rows)
{
    Board *board = board_new(&(Rules){GOMOKU_SIZE, GOMOKU_SIZE, GOMOKU_K, variant, OPENING_FREE});
    Cell stones[2][32] = {0};
    int counts[2] = {0};

    for (int row = 0; rows[row]; row++)
        for (int col = 0; rows[row][col]; col++)
            if (strchr("xo", rows[row][col]))
                stones[rows[row][col] == 'o'][counts[rows[row][col] == 'o']++] =
                    cell_in_drawing(&board->rules, row, col);
    /* Stones in the corners even out the numbers, so that x is to move. */
    for (int corner = 0; counts[SIDE_X] != counts[SIDE_O]; corner++) {
        const Side fewer = counts[SIDE_X] < counts[SIDE_O] ? SIDE_X : SIDE_O;
        stones[fewer][counts[fewer]++] =
            rules_cell(&board->rules, corner % 2 ? 15 : 1, 1 + corner / 2 % 3 * 7);
    }
    for (int ply = 0; ply < 2 * counts[SIDE_X]; ply++)
        board_play(board, stones[ply % 2][ply / 2]);
    return board;
}

static bool is_starred(const Problem *tactic, const Rules *rules, Cell cell)
{
    for (int row = 0; tactic->rows[row]; row++)
        for (int col = 0; tactic->rows[row][col]; col++)
            if (cell_in_drawing(rules, row, col) == cell)
                return tactic->rows[row][col] == '*';
    return false;
}

START_TEST(hard_sees_the_tactic)
{
    const Problem *tactic = &TACTICS[_i];
    g_autoptr(Board) board = set_up(tactic->variant, tactic->rows);
    g_autoptr(Engine) engine = hard_new();
    const Cell move = hard_think(engine, board, &BRIEF, &(Rng){3}).move;

    ck_assert_msg(is_starred(tactic, &board->rules, move), "%s: played %d %d", tactic->name,
                  rules_row(&board->rules, move), rules_col(&board->rules, move));
}

static bool refuse_to_search(void *context G_GNUC_UNUSED)
{
    ck_abort_msg("it searches");
    return true;
}

START_TEST(a_forced_move_takes_no_search)
{
    g_autoptr(Board) board = set_up(VARIANT_FREESTYLE, TACTICS[2].rows);
    g_autoptr(Engine) engine = hard_new();

    const Cell move =
        hard_think(engine, board, &(Effort){.should_stop = refuse_to_search}, &(Rng){3}).move;

    ck_assert(is_starred(&TACTICS[2], &board->rules, move));
}

static bool threatens_to_win(const Board *board, Side side)
{
    for (Cell cell = 0; cell < rules_cell_count(&board->rules); cell++)
        if (board->marks[cell] == SIDE_NONE && board_makes_line(board, cell, side))
            return true;
    return false;
}

/* o has an open three, so that anything but a four loses. */
START_TEST(hard_wins_by_a_chain_of_fours)
{
    // clang-format off
    static const char *const rows[] = {
        "....o...",
        "oxxx....",
        "...ox...",
        "....xo..",
        "...o.xx.",
        ".......x",
        ".......x",
        "ooo.....",
        NULL,
    };
    // clang-format on
    g_autoptr(Board) board = set_up(VARIANT_FREESTYLE, rows);
    g_autoptr(Engine) engine = hard_new();
    Rng rng = {4};
    int fours = 0;

    while (board->outcome == BOARD_OPEN) {
        board_play(board, hard_think(engine, board, &BRIEF, &rng).move);
        if (board_turn(board) == SIDE_O && board->outcome == BOARD_OPEN) {
            ck_assert(threatens_to_win(board, SIDE_X));
            fours++;
        }
    }
    ck_assert_int_eq(board_winner(board), SIDE_X);
    ck_assert_int_ge(fours, 3);
}

/* Every reply of the opponent, against a few of hard's own choices. */
static int count_losses(Engine *engine, Board *board, Side hard, Rng *rng)
{
    int losses = 0;

    if (board->outcome != BOARD_OPEN)
        return board_winner(board) == side_other(hard);
    for (int cell = 0; cell < (board_turn(board) == hard ? 2 : 9); cell++) {
        const Cell move =
            (Cell)(board_turn(board) == hard ? hard_think(engine, board, &BRIEF, rng).move : cell);
        if (!board_can_play(board, move))
            continue;
        board_play(board, move);
        losses += count_losses(engine, board, hard, rng);
        board_undo(board);
    }
    return losses;
}

START_TEST(hard_loses_to_no_one_on_3x3)
{
    g_autoptr(Board) board = board_new(&(Rules){3, 3, 3, (Variant)(_i / 2), OPENING_FREE});
    g_autoptr(Engine) engine = hard_new();

    ck_assert_int_eq(count_losses(engine, board, stone_after(SIDE_X, _i), &(Rng){5}), 0);
}

static const struct {
    Rules rules;
    Side winner;
    int plies; /* 0 where none is published */
} VALUES[] = {
    {{3, 3, 3, .variant = VARIANT_FREESTYLE}, SIDE_NONE, 9},
    {{4, 3, 3, .variant = VARIANT_FREESTYLE}, SIDE_X, 7},
    {{4, 4, 3, .variant = VARIANT_FREESTYLE}, SIDE_X, 5},
    {{4, 4, 4, .variant = VARIANT_FREESTYLE}, SIDE_NONE, 16},
    {{3, 3, 3, .variant = VARIANT_MISERE}, SIDE_NONE, 9},
    {{4, 3, 3, .variant = VARIANT_MISERE}, SIDE_O, 0},
    {{4, 4, 3, .variant = VARIANT_MISERE}, SIDE_O, 0},
    {{4, 4, 4, .variant = VARIANT_MISERE}, SIDE_NONE, 16},
};

START_TEST(hard_against_itself_gives_the_published_value)
{
    g_autoptr(Engine) engine = hard_new();
    Rng rng = {6};

    for (int game = 0; game < 3; game++) {
        g_autoptr(Board) board = board_new(&VALUES[_i].rules);
        while (board->outcome == BOARD_OPEN)
            board_play(board, hard_think(engine, board, &BRIEF, &rng).move);
        ck_assert_int_eq(board_winner(board), VALUES[_i].winner);
        ck_assert(VALUES[_i].plies == 0 || board->ply == VALUES[_i].plies);
    }
}

static Rules random_rules(Rng *rng, int game)
{
    Rules rules = {.rows = 3 + rng_below(rng, game % 8 == 0 ? 23 : 7),
                   .variant = (Variant)(game % 3)};

    rules.cols = 3 + rng_below(rng, 7);
    rules.k = 3 + rng_below(rng, MAX(rules.rows, rules.cols) - 2);
    return rules;
}

static bool has_safe_cell(const Board *board)
{
    for (Cell cell = 0; cell < rules_cell_count(&board->rules); cell++)
        if (board->marks[cell] == SIDE_NONE && !board_makes_line(board, cell, board_turn(board)))
            return true;
    return false;
}

static bool is_sensible(const Board *board, Cell move)
{
    const Side me = board_turn(board);

    if (!board_can_play(board, move))
        return false;
    if (board->rules.variant == VARIANT_MISERE)
        return !board_makes_line(board, move, me) || !has_safe_cell(board);
    if (threatens_to_win(board, me))
        return board_makes_line(board, move, me);
    return !threatens_to_win(board, side_other(me)) ||
           board_makes_line(board, move, side_other(me));
}

START_TEST(easy_and_hard_win_block_and_avoid_under_any_rules)
{
    g_autoptr(Engine) engine = hard_new();
    Rng rng = {7};

    for (int game = 0; game < 60; game++) {
        const Rules rules = random_rules(&rng, game);
        g_autoptr(Board) board = board_new(&rules);
        bool sensible = true;

        while (sensible && board->outcome == BOARD_OPEN) {
            sensible =
                is_sensible(board, simple_easy_move(board, &rng)) &&
                is_sensible(board, hard_think(engine, board, &(Effort){.nodes = 100}, &rng).move);
            board_play(board, simple_random_move(board, &rng));
        }
        ck_assert_msg(sensible, "game %d, ply %d", game, board->ply - 1);
    }
}

START_TEST(a_position_kept_up_move_by_move_equals_a_fresh_one)
{
    g_autofree SearchState *kept = search_state_new();
    g_autofree SearchState *fresh = search_state_new();
    Rng rng = {8};

    for (int game = 0; game < 40; game++) {
        const Rules rules = random_rules(&rng, game);
        g_autoptr(Board) board = board_new(&rules);

        kept->position.has_worth = fresh->position.has_worth = true;
        position_set(&kept->position, board);
        while (board->outcome == BOARD_OPEN && board->ply < SEARCH_PLY_MAX) {
            board_play(board, simple_random_move(board, &rng));
            position_play(&kept->position, (rules_row(&rules, board_last(board)) - 1) * STRIDE +
                                               rules_col(&rules, board_last(board)) - 1);
        }
        board_undo(board);
        position_undo(&kept->position);
        position_set(&fresh->position, board);
        ck_assert_uint_eq(kept->position.tally.hash, fresh->position.tally.hash);
        ck_assert_int_eq(position_worth(&kept->position), position_worth(&fresh->position));
        ck_assert_mem_eq(kept->position.tally.fours, fresh->position.tally.fours,
                         sizeof kept->position.tally.fours);
        ck_assert_int_eq(position_count(&kept->position, SIDE_X, THREAT_FIVE) > 0,
                         threatens_to_win(board, SIDE_X));
    }
}

START_TEST(hard_beats_easy)
{
    g_autoptr(Engine) engine = hard_new();
    Rng rng = {9};

    for (int game = 0; game < 6; game++) {
        g_autoptr(Board) board =
            board_new(_i == 0 ? &(Rules){15, 15, 5, .variant = VARIANT_FREESTYLE}
                              : &(Rules){6, 6, 3, .variant = VARIANT_MISERE});
        while (board->outcome == BOARD_OPEN)
            board_play(board,
                       (Cell)(board_turn(board) == stone_after(SIDE_X, game)
                                  ? hard_think(engine, board, &(Effort){.nodes = 5000}, &rng).move
                                  : simple_easy_move(board, &rng)));
        ck_assert_int_eq(board_winner(board), stone_after(SIDE_X, game));
    }
}

START_TEST(hard_varies_its_answer_to_one_position)
{
    static const Rules boards[] = {{15, 15, 5, .variant = VARIANT_FREESTYLE},
                                   {6, 6, 3, .variant = VARIANT_MISERE},
                                   {3, 3, 3, .variant = VARIANT_FREESTYLE}};
    g_autoptr(GHashTable) answers = g_hash_table_new(NULL, NULL);
    g_autoptr(Board) board = board_new(&boards[_i]);

    board_play(board, rules_centre(&board->rules));
    for (uint64_t seed = 0; seed < 12; seed++) {
        g_autoptr(Engine) engine = hard_new();
        g_hash_table_add(
            answers, GINT_TO_POINTER(
                         hard_think(engine, board, &(Effort){.nodes = 5000}, &(Rng){seed}).move));
    }
    ck_assert_uint_gt(g_hash_table_size(answers), 2);
}

void add_computer_tests(TCase *tests)
{
    tcase_add_loop_test(tests, hard_sees_the_tactic, 0, G_N_ELEMENTS(TACTICS));
    tcase_add_test(tests, a_forced_move_takes_no_search);
    tcase_add_test(tests, hard_wins_by_a_chain_of_fours);
    tcase_add_loop_test(tests, hard_loses_to_no_one_on_3x3, 0, 6);
    tcase_add_loop_test(tests, hard_against_itself_gives_the_published_value, 0,
                        G_N_ELEMENTS(VALUES));
    tcase_add_test(tests, easy_and_hard_win_block_and_avoid_under_any_rules);
    tcase_add_test(tests, a_position_kept_up_move_by_move_equals_a_fresh_one);
    tcase_add_loop_test(tests, hard_beats_easy, 0, 2);
    tcase_add_loop_test(tests, hard_varies_its_answer_to_one_position, 0, 3);
}
