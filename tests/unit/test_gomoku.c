/* Renju, swap2, setups, takebacks, letters and history, through requests. */
#include <string.h>

#include "common/protocol/message.h"
#include "tests/unit/talk.h"

START_TEST(a_forbidden_move_is_listed_refused_and_named)
{
    const Pair pair = pair_up("9x9 renju");

    play_moves(&pair, "55 11 56 13 67 15 77 17");
    ask(skip(pair.x), "'forbidden':[[5,7]]", "board");
    ask(pair.x, "'code':'occupied'", "5 5");
    ask(pair.x, "'code':'forbidden' three", "5 7");
    ask(pair.x, "'ply':9 !forbidden", "9 9");
    ask(skip(pair.o), "'last':[5,7]", "5 7");
}

START_TEST(a_player_takes_name_clock_and_token_to_their_colour_through_a_crash)
{
    Pair pair = pair_up("gomoku swap2 1+1");

    ask(pair.x, "'code':'not_allowed'", "choose x");
    send_line(pair.x, "h8\ni9\nj7");
    ask(skip(pair.o), "'code':'not_allowed' choose", "a1");
    ask(pair.o, "'event':'choose' 'step':'place','left':2", "choose more");
    send_line(pair.o, "a1\na2");
    ask(skip(pair.x), "'code':'not_allowed'", "choose more");
    ask(pair.x, "'event':'look'", "{'type':'move','row':8,'col':8,'ply':0}");
    rig_advance(rig, 7000);
    ask(pair.x, "'you':'o' 'turn':'o' 'x':63000,'o':57000", "choose o");
    ask(pair.x, "'code':'not_allowed'", "takeback");
    rig_crash(rig);
    pair.o = come_back(&pair, SIDE_X, "'you':'o' 'x':63000,'o':57000");
    pair.x = come_back(&pair, SIDE_O, "'you':'x'");
    ask(skip(send_line(pair.o, "b1")), "'times_ms':[0,0,0,0,0,7000]", "record");
    send_line(send_line(pair.x, "resign"), "rematch");
    ask(skip(pair.o), "'event':'start' 'you':'o' 'left':3", "rematch");
}

START_TEST(the_very_first_move_is_taken_back_with_its_clock_and_flag)
{
    Pair pair = pair_up("1+5");

    ask(pair.x, "'code':'not_allowed'", "undo");
    rig_advance(rig, 10000);
    send_line(pair.x, "2 2\nundo");
    rig_advance(rig, 4000);
    ask(skip(pair.o), "'code':'stale_ply'", "{'type':'takeback','ply':0}");
    ask(pair.o, "'event':'takeback' 'ply':0 'seq':2 'last':null 'x':60000,'o':60000", "takeback");
    if (_i == 1) {
        rig_crash(rig);
        pair.x = come_back(&pair, SIDE_X, "'ply':0 'x':60000,'o':60000");
        pair.o = come_back(&pair, SIDE_O, "'ply':0");
    }
    rig_advance(rig, 59999);
    ask(skip(pair.o), "'status':'playing'", "board");
    rig_advance(rig, 1);
    expect(pair.o, "'winner':'o','reason':'timeout'");
}

START_TEST(a_request_accepts_only_its_own_kind_of_offer)
{
    const Pair pair = pair_up("");

    play_moves(&pair, "11 22");
    send_line(pair.x, "takeback");
    ask(skip(pair.o), "'status':'playing' 'kind':'draw','by':'o'", "draw");
    ask(skip(pair.x), "'ply':2 'kind':'takeback','by':'x'", "takeback");
    ask(pair.x, "'ply':3 'offer':null", "3 3");
    ask(skip(pair.o), "'kind':'takeback','by':'o'", "takeback");
    ask(skip(pair.x), "'event':'takeback' 'ply':1 'turn':'o'", "takeback");
}

START_TEST(the_computer_allows_a_takeback_while_it_thinks)
{
    RigClient *client = arrive();

    send_line(client, "play computer hard gomoku first\nh8");
    ask(skip(client), "'event':'takeback' 'ply':0", "undo");
    ck_assert_uint_eq(rig->searches->len, 0);
    for (int i = 0; i < (GAME_LOG_MAX - PLIES_MAX) / 2; i++)
        send_line(skip(client), "h8\nundo");
    expect_only(client, "move error");
}

START_TEST(a_setup_waits_through_a_crash_and_stays_for_the_rematch)
{
    RigClient *host = arrive();
    Pair pair;

    ask(host, "'code':'bad_request' legal", "play friend gomoku from h8 h8");
    ask(host, "'code':'bad_request'", "play human gomoku from h8");
    ask(host, "'type':'waiting'", "play friend first gomoku from h8 i9 j7");
    g_strlcpy(pair.id, last_field("game"), sizeof pair.id);
    g_strlcpy(pair.tokens[SIDE_X], last_field("token"), TOKEN_SIZE);
    rig_crash(rig);
    pair.x = come_back(&pair, SIDE_X, "'type':'waiting'");
    ask(pair.o = arrive(), "'ply':3 'turn':'o'", "join %s", pair.id);
    ask(skip(pair.x), "'code':'not_allowed'", "undo");
    rig_advance(rig, 1500);
    send_line(pair.o, "a1\nresign\nrematch");
    ask(skip(pair.x), "'setup':3 'times_ms':[0,0,0,1500]", "record");
    ask(pair.x, "'ply':3 'you':'o'", "rematch");
    send_line(pair.x, "resign");
    send_line(pair.o, "rematch");
    ask(skip(pair.x), "'status':'over' 'by':'o','setup':1", "{'type':'rematch','setup':[[1,1]]}");
    ask(pair.x, "'event':'look'", "{'type':'rematch','setup':[[2,2]]}");
    ask(skip(pair.o), "'ply':1 'last':[1,1]", "rematch");
}

START_TEST(letters_stay_with_the_connection_that_typed_them)
{
    const Pair pair = pair_up("gomoku");

    send_line(pair.o, "format text");
    send_line(send_line(pair.x, "format text"), "Ｈ 7");
    ck_assert_ptr_nonnull(strstr(pair.x->received->str, "You played h7."));
    ck_assert_ptr_nonnull(strstr(pair.o->received->str, "played 9 8."));
    ck_assert_ptr_nonnull(strstr(send_line(pair.o, "h7")->received->str, "taken (h7)"));
}

START_TEST(history_pages_through_equal_ends_and_hides_private_games)
{
    RigClient *client = arrive();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    char after[TOKEN_SIZE] = "";

    for (int i = 0; i < 2 * HISTORY_PAGE + 1; i++)
        send_line(skip(client), "play computer @Club\nresign");
    send_line(pair_up("").x, "resign");
    RigClient *guest = arrive();
    ask(skip(client), "'type':'waiting'", "play friend");
    send_line(guest, "join %s\nresign", last_field("game"));
    for (int page = 0; page < 3; page++) {
        g_autofree char *line = rig_take_line(send_line(skip(client), "history %s @club", after));
        g_auto(Decoded) decoded = {0};

        ck_assert(decode_line(&decoded, line, strlen(line)));
        const GameList *list = &decoded.message.games;
        ck_assert((list->next == NULL) == (page == 2));
        for (int i = 0; i < list->count; i++)
            g_hash_table_add(seen, g_strdup(list->rows[i].id));
        g_strlcpy(after, list->next ? list->next : "", sizeof after);
    }
    ck_assert_uint_eq(g_hash_table_size(seen), 2 * HISTORY_PAGE + 1);
    ask(client, "'winner':'o' !'winner':'x'", "history");
    ask(client, "'code':'bad_request'", "history nonsense");
    expect(send_line(client, "play computer @new\nresign\nhistory @new"), "start");
    expect(client, "end");
    expect(client, "'type':'games' 'reason':'resign'");
}

START_TEST(a_program_that_says_no_hello_is_shown_every_game)
{
    const Pair pair = pair_up("renju");
    RigClient *program = skip(rig_connect(rig, 0));

    ask(program, "'variant':'renju'", "{'type':'list'}");
    ask(program, "'actions':[]", "{'type':'watch','game':'%s'}", pair.id);
}

START_TEST(a_state_lists_exactly_the_requests_that_would_be_taken)
{
    static const char *const games[] = {"human", "human 5x5x4 swap2", "human 11x11 soosyrv8"};
    static const unsigned never[] = {1U << ACTION_CHOOSE | 1U << ACTION_DECLARE | 1U << ACTION_PASS,
                                     1U << ACTION_DECLARE | 1U << ACTION_PASS, 0};
    const Pair pair = pair_up(games[_i]);
    Rng rng = {(uint64_t)_i};
    unsigned taken = 0;

    for (int step = 0; step < (_i == 2 ? 20000 : 3000); step++) {
        RigClient *client = skip(rng_below(&rng, 2) ? pair.x : pair.o);
        const Action action =
            (Action)rng_below(&rng, rng_below(&rng, _i == 2 ? 4 : 2) ? ACTION_PASS + 1 : ACTIONS);
        g_autofree char *line = rig_take_line(send_line(client, "board"));
        g_auto(Decoded) look = {0};

        ck_assert(decode_line(&look, line, strlen(line)));
        const State *state = &look.message.state;
        Cell cell = (Cell)(rules_cell_count(&state->game.rules) - 1);
        while (cell > 0 && !state_allows(state, cell))
            cell--;
        const Spot spot = rules_spot(&state->game.rules, cell);
        const bool listed = state->actions[look.you] >> action & 1;

        ask(client, listed ? "!'type':'error'" : "'type':'error'",
            "{'type':'%s','row':%d,'col':%d,'take':'x','count':2}", ACTION_WORDS[action], spot.row,
            spot.col);
        taken |= (unsigned)listed << action;
    }
    ck_assert_uint_eq(taken, (1U << ACTIONS) - 1 - (1U << ACTION_HINT) - never[_i]);
}

void add_gomoku_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, talk_set_up, talk_tear_down);
    tcase_add_loop_test(tests, a_state_lists_exactly_the_requests_that_would_be_taken, 0, 3);
    tcase_add_test(tests, a_forbidden_move_is_listed_refused_and_named);
    tcase_add_test(tests, a_player_takes_name_clock_and_token_to_their_colour_through_a_crash);
    tcase_add_loop_test(tests, the_very_first_move_is_taken_back_with_its_clock_and_flag, 0, 2);
    tcase_add_test(tests, a_request_accepts_only_its_own_kind_of_offer);
    tcase_add_test(tests, the_computer_allows_a_takeback_while_it_thinks);
    tcase_add_test(tests, a_setup_waits_through_a_crash_and_stays_for_the_rematch);
    tcase_add_test(tests, letters_stay_with_the_connection_that_typed_them);
    tcase_add_test(tests, history_pages_through_equal_ends_and_hides_private_games);
    tcase_add_test(tests, a_program_that_says_no_hello_is_shown_every_game);
}
