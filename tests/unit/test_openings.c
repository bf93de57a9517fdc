/* The openings of clubs, passes, caro and positions. */
#include <string.h>

#include "common/computer/decide.h"
#include "common/rules/symmetry.h"
#include "tests/unit/talk.h"

static const Rules RENJU = {GOMOKU_SIZE, GOMOKU_SIZE, GOMOKU_K, VARIANT_RENJU, OPENING_FREE};

START_TEST(pro_settles_no_sides_and_its_stones_stay)
{
    const Pair pair = pair_up("long pro");

    ask(pair.x, "'code':'forbidden' h8", "a1");
    ask(pair.x, "'turn':'o' !unsettled", "h8");
    ask(skip(pair.o), "'step':'place','left':1,'outside':3", "h9");
    ask(skip(pair.x), "'code':'forbidden' 7x7", "k11");
    ask(pair.x, "'ply':3 !step", "l11");
    ask(pair.x, "'code':'not_allowed'", "undo");
    ask(skip(pair.o), "'code':'not_allowed'", "pass");
}
END_TEST

START_TEST(soosyrv_goes_on_after_a_crash_at_its_proposals_and_ends_by_passes)
{
    Pair pair = pair_up("soosyrv 8 1+0");

    send_line(pair.x, "h8\nh9\nh7");
    ask(skip(pair.o), "'unsettled':true", "choose o");
    ask(pair.o, "'opening':{'step':'declare','most':8} 'actions':['declare','resign','draw']",
        "h10");
    ask(pair.o, "'code':'bad_request'", "declare 9");
    rig_advance(rig, 2000);
    ask(pair.o, "'step':'choose','count':2", "declare 2");
    ask(pair.o, "'event':'look'", "{'type':'declare','count':2,'seq':5}");
    rig_advance(rig, 3000);
    ask(skip(pair.x), "'you':'o' !unsettled", "choose o");
    ask(skip(pair.o), "'event':'choose' 'ply':4 'cells':[[7,7]] 'forbidden':[[7,9]]", "g9");
    rig_crash(rig);
    pair.x = come_back(&pair, SIDE_O, "'you':'x' 'left':1 'x':58000,'o':57000");
    pair.o = come_back(&pair, SIDE_X, "'you':'o'");
    ask(skip(pair.x), "'code':'forbidden' symmetry", "i9");
    ask(pair.x, "'code':'forbidden' already", "g9");
    ask(pair.x, "'step':'pick'", "g8");
    ask(skip(pair.o), "'code':'forbidden'", "a1");
    ask(pair.o, "'ply':5 'turn':'o' !pass", "g8");
    ask(pair.o, "'ply':6 !step", "a1");
    ask(skip(pair.x), "'ply':7 'last':null", "pass");
    ask(skip(send_line(skip(pair.x), "undo")), "'ply':7", "board");
    ask(skip(pair.o), "'event':'takeback' 'ply':6", "undo");
    send_line(pair.x, "pass");
    ask(skip(pair.o), "'winner':null,'reason':'passed'", "pass");
    rig_crash(rig);
    pair.o = come_back(&pair, SIDE_X, "'status':'over'");
    ask(pair.o, "'opener':'o' 'proposed':[[7,7],[8,7]] 'times_ms':[0,0,0,0,3000,0,0,0]", "record");
    ask(pair.o, "'code':'not_allowed' PSQ", "record psq");
}
END_TEST

START_TEST(a_position_outlives_a_crash_and_comes_again_in_the_rematch)
{
    RigClient *client = arrive();
    char token[TOKEN_SIZE];

    ask(client, "'code':'bad_request' finished", "play position x a1 a2 a3");
    ask(client, "'code':'bad_request' swap2", "play swap2 position x h8");
    ask(client, "'ply':0 'board':['..o','...','xx.'] 'turn':'x'",
        "play easy first position black a1 b1 o c3 next x");
    g_strlcpy(token, last_field("token"), sizeof token);
    rig_crash(rig);
    ask(client = arrive(), "'ply':0 'board':['..o','...','xx.']", "resume %s", token);
    ask(client, "'winner':'x','reason':'line'", "c1");
    ask(client, "'moves':[[3,3]] 'turn':'x','board':['..o','...','xx.']", "record");
    ask(client, "'you':'o' 'board':['..o','...','xx.']", "rematch");
    expect(client, "'winner':'x','reason':'line'");
}
END_TEST

START_TEST(the_record_says_for_whom_the_computer_opened)
{
    const Pair pair = pair_up("pro");

    send_line(pair.x, "{'type':'move','row':8,'col':8,'by_computer':true}");
    rig_crash(rig);
    ask(arrive(), "'opening_by_computer':true", "record %s", pair.id);
}
END_TEST

static Board *board_with_row(Variant variant, const char *row, Side turn)
{
    Board *board = board_new(&(Rules){GOMOKU_SIZE, GOMOKU_SIZE, GOMOKU_K, variant, OPENING_FREE});

    for (int col = 0; row[col]; col++)
        if (row[col] == 'x' || row[col] == 'o')
            board_give_stone(board, rules_cell(&board->rules, 8, col + 1),
                             row[col] == 'x' ? SIDE_X : SIDE_O);
    board_give_turn(board, turn);
    return board;
}

START_TEST(caro_needs_an_open_end)
{
    static const struct {
        const char *row;
        bool wins[2];
    } rows[] = {{".oxxxx?.", {true, true}},
                {".oxxxx?o", {false, false}},
                {"xxxx?o", {true, true}},
                {"oxxxx?xo", {false, true}}};
    const char *row = rows[_i / 2].row;
    g_autoptr(Board) board = board_with_row(_i % 2 ? VARIANT_CARO_LONG : VARIANT_CARO, row, SIDE_X);

    board_play(board, rules_cell(&board->rules, 8, (int)strcspn(row, "?") + 1));
    ck_assert_int_eq(board->outcome == BOARD_LINE, rows[_i / 2].wins[_i % 2]);
}
END_TEST

/* In plain gomoku each of these is lost. */
START_TEST(the_computer_closes_in_a_four_in_caro)
{
    static const char *const rows[] = {"..o.xxxx?.", "...?xxxx.o"};
    g_autoptr(Board) board = board_with_row(VARIANT_CARO, rows[_i], SIDE_O);
    g_autoptr(Engine) engine = hard_new();

    ck_assert_int_eq(hard_think(engine, board, &(Effort){.nodes = 2000}, &(Rng){1}).move,
                     rules_cell(&board->rules, 8, (int)strcspn(rows[_i], "?") + 1));
}
END_TEST

START_TEST(a_symmetry_may_be_about_any_point)
{
    g_autoptr(Board) board = board_new(&RENJU);

    /* A half turn about the middle of these four keeps them, and nothing else does. */
    board_give_stone(board, rules_cell(&RENJU, 8, 8), SIDE_X);
    board_give_stone(board, rules_cell(&RENJU, 7, 10), SIDE_X);
    board_give_stone(board, rules_cell(&RENJU, 7, 8), SIDE_O);
    board_give_stone(board, rules_cell(&RENJU, 8, 10), SIDE_O);
    for (Cell cell = 0; cell < rules_cell_count(&RENJU); cell++)
        ck_assert_int_eq(symmetry_links(&RENJU, board->marks, rules_cell(&RENJU, 6, 8), cell),
                         cell == rules_cell(&RENJU, 6, 8) || cell == rules_cell(&RENJU, 9, 10));
}
END_TEST

START_TEST(every_level_takes_every_step_of_every_opening)
{
    g_autoptr(Engine) engine = hard_new();
    Rules rules = RENJU;

    rules.opening = (Opening)_i;
    for (Rng rng = {0}, games = {0}; games.state < 12; games.state++) {
        g_autoptr(Board) board = board_new(&rules);

        while (!board_is_free(board)) {
            const GameEvent act = games.state % 3 == 0 ? decide_random(board, &rng)
                                  : games.state % 3 == 1
                                      ? decide_easy(board, &rng)
                                      : decide_hard(engine, board, &(Effort){.nodes = 200}, &rng);
            ck_assert(game_event_apply(&act, board));
        }
    }
}
END_TEST

START_TEST(the_computer_picks_the_fifth_that_is_worst_for_its_opponent)
{
    static const Spot stones[] = {{8, 8}, {7, 8}, {7, 9}, {9, 7}};
    g_autoptr(Engine) engine = hard_new();
    g_autoptr(Board) board = board_new_free(
        &(Rules){GOMOKU_SIZE, GOMOKU_SIZE, GOMOKU_K, VARIANT_RENJU, OPENING_SOOSYRV8});
    const Cell corner = 0;

    for (size_t i = 0; i < G_N_ELEMENTS(stones); i++)
        board_play(board, rules_cell(&RENJU, stones[i].row, stones[i].col));
    ck_assert(board_enter_step(
        board,
        &(Due){STEP_PICK,
               .proposed = {3, {rules_cell(&RENJU, 8, 9), corner, rules_cell(&RENJU, 8, 10)}}}));
    ck_assert_int_eq(decide_hard(engine, board, &(Effort){.nodes = 20000}, &(Rng){1}).value,
                     corner);
    ck_assert_int_eq(decide_easy(board, &(Rng){1}).value, corner);
}
END_TEST

void add_openings_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, talk_set_up, talk_tear_down);
    tcase_add_loop_test(tests, caro_needs_an_open_end, 0, 8);
    tcase_add_loop_test(tests, the_computer_closes_in_a_four_in_caro, 0, 2);
    tcase_add_loop_test(tests, every_level_takes_every_step_of_every_opening, OPENING_SWAP2,
                        OPENING_UNKNOWN);
    tcase_add_test(tests, pro_settles_no_sides_and_its_stones_stay);
    tcase_add_test(tests, soosyrv_goes_on_after_a_crash_at_its_proposals_and_ends_by_passes);
    tcase_add_test(tests, a_position_outlives_a_crash_and_comes_again_in_the_rematch);
    tcase_add_test(tests, the_record_says_for_whom_the_computer_opened);
    tcase_add_test(tests, a_symmetry_may_be_about_any_point);
    tcase_add_test(tests, the_computer_picks_the_fifth_that_is_worst_for_its_opponent);
}
