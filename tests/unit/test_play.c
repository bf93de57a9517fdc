/* Pairing, moves, coming back, and the computer in its seat. */
#include "tests/unit/talk.h"

START_TEST(a_line_on_the_last_cell_is_a_line)
{
    const Pair pair = pair_up("human");

    play_moves(&pair, "11 12 13 21 22 23 32 31 33");
    expect(pair.o, "'status':'over' 'turn':null "
                   "'winner':'x','reason':'line','line':[[1,1],[2,2],[3,3]] !token");
    ask(pair.o, "game_over", "1 1");
}

START_TEST(moves_are_checked_in_order_and_safe_to_repeat)
{
    const Pair pair = pair_up("human");

    ask(pair.o, "not_your_turn", "9 9");
    play_moves(&pair, "11 22");
    expect_only(pair.x, "move");
    ask(pair.x, "occupied", "2 2");
    ask(pair.x, "'id':7 'event':'look' 'ply':2", "{'type':'move','id':7,'row':1,'col':1,'ply':0}");
    ask(pair.x, "stale_ply", "{'type':'move','row':2,'col':2,'ply':1}");
    ask(pair.x, "stale_ply", "{'type':'move','row':3,'col':3,'ply':3}");
}

START_TEST(pairing_takes_the_longest_wait_that_fits)
{
    RigClient *wants_x = arrive();
    RigClient *also_wants_x = arrive();
    RigClient *any_seat = arrive();

    ask(arrive(), "'type':'waiting'", "play human 4x4");
    ask(arrive(), "'type':'waiting'", "play human 1+0");
    ask(arrive(), "'type':'waiting'", "play human @class");
    ask(wants_x, "'type':'waiting'", "play human first");
    ask(also_wants_x, "'type':'waiting'", "play human first");
    ask(arrive(), "'you':'o'", "play");
    expect(wants_x, "'you':'x'");
    expect_nothing(also_wants_x);
    ask(also_wants_x, "'type':'ok'", "leave");
    ask(any_seat, "'type':'waiting'", "play");
    ask(arrive(), "'you':'x'", "play first");
    expect(any_seat, "'you':'o' token");
}

START_TEST(a_wait_ends_with_its_connection)
{
    RigClient *client = arrive();

    ask(client, "'type':'waiting'", "play human");
    g_autofree char *token = g_strdup(last_field("token"));
    drop(client);
    ask(arrive(), "bad_token", "resume %s", token);
    ask(arrive(), "'type':'waiting'", "play human");
}

START_TEST(resume_takes_the_seat_from_an_open_connection)
{
    const Pair pair = pair_up("human");
    g_autofree char *shouted = g_ascii_strup(pair.tokens[SIDE_X], -1);

    ask(arrive(), "bad_token", "resume %.39s%c", pair.tokens[SIDE_X],
        pair.tokens[SIDE_X][39] == '0' ? '1' : '0');
    expect_nothing(pair.x);
    ask(arrive(), "'event':'resume' 'you':'x'", "resume %s", shouted);
    ck_assert_str_eq(last_field("token"), pair.tokens[SIDE_X]);
    expect(pair.x, "'type':'bye' replaced");
    ck_assert_ptr_null(pair.x->peer);
    expect_nothing(pair.o);
}

START_TEST(nothing_is_said_before_it_is_stored)
{
    const Pair pair = pair_up("human 1+0");

    rig->writes_fail = true;
    send_line(pair.x, "2 2\nping");
    rig_advance(rig, 3600000);
    expect(pair.x, "notice paused");
    expect(pair.o, "notice paused");
    expect_nothing(pair.x);
    expect(rig_connect(rig, 0), "bye paused");
    rig->writes_fail = false;
    rig_advance(rig, 250);
    expect(pair.x, "'ply':1");
    expect(pair.x, "pong");
    expect(pair.o, "'ply':1");
    ask(pair.o, "'x':60000,'o':60000", "board");
}

START_TEST(the_computer_answers_after_the_reply)
{
    RigClient *client = arrive();

    ask(client, "'event':'start' 'name':'computer','computer':'random'", "play computer");
    ask(client, "'id':1 'ply':1", "{'type':'move','id':1,'row':2,'col':2}\nping");
    expect(client, "'ply':2 !id");
    expect(client, "pong");
}

START_TEST(a_search_is_called_off_with_its_game)
{
    RigClient *client = arrive();

    ask(client, "'ply':0", "play hard second gomoku");
    ck_assert_uint_eq(rig->searches->len, 1);
    const Ticket ticket = g_array_index(rig->searches, RigSearch, 0).ticket;
    ask(client, "'reason':'resign'", "resign");
    ck_assert_uint_eq(rig->searches->len, 0);
    hub_job_done(rig->hub, &(JobResult){.ticket = ticket});
    rig_run(rig);
    expect_nothing(client);
}

START_TEST(the_computer_moves_after_a_restart)
{
    ask(arrive(), "'ply':0", "play hard second");
    g_autofree char *token = g_strdup(last_field("token"));

    rig_crash(rig);
    rig_finish_search(rig, 0);
    ask(arrive(), "'ply':1 'turn':'o'", "resume %s", token);
}

START_TEST(a_hint_keeps_its_place_among_the_replies)
{
    RigClient *client = arrive();

    ask(client, "'event':'start'", "play computer 0.05+0");
    send_line(client, "{'type':'hint','id':4}\nping");
    expect_nothing(client);
    ck_assert_int_le(g_array_index(rig->searches, RigSearch, 0).budget, 3000 / 10);
    rig_finish_search(rig, 0);
    rig_run(rig);
    expect(client, "'type':'hint' 'id':4 row");
    expect(client, "pong");
    send_line(client, "{'type':'hint','id':5}");
    rig_advance(rig, 3000);
    rig_finish_search(rig, 0);
    rig_run(rig);
    expect(client, "timeout !id");
    expect(client, "'id':5 game_over");
    ask(pair_up("human").x, "not_allowed", "hint");
}

START_TEST(a_second_device_gets_its_reply_while_the_first_waits_for_a_hint)
{
    RigClient *first = arrive();

    ask(first, "'event':'start'", "play computer first");
    g_autofree char *token = g_strdup(last_field("token"));
    send_line(first, "{'type':'hint','id':4}");
    ask(arrive(), "'event':'resume' 'id':9", "{'type':'resume','id':9,'token':'%s'}", token);
    expect(first, "'id':4 'code':'no_game'");
    expect(first, "replaced");
}
END_TEST

START_TEST(whoever_gives_up_loses)
{
    static const char *const ways[] = {"resign", "leave", "quit"};
    const Pair pair = pair_up("human");

    send_line(pair.x, "%s", ways[_i]);
    expect(pair.o, "'event':'end' 'winner':'o','reason':'resign'");
}

START_TEST(the_watchers_id_gives_no_seat_and_does_not_show_the_other_id)
{
    ask(arrive(), "watch", "play friend");
    g_autofree char *game = g_strdup(last_field("game"));
    g_autofree char *watch = g_strdup(last_field("watch"));
    rig_crash(rig);
    RigClient *watcher = arrive();

    ask(arrive(), "'code':'not_allowed'", "join %s", watch);
    send_line(watcher, "peek %s\nrecord %s\nwatch %s\nboard", watch, watch, watch);
    ck_assert_ptr_nonnull(strstr(watcher->received->str, watch));
    ck_assert_ptr_null(strstr(watcher->received->str, game));
}

void add_play_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, talk_set_up, talk_tear_down);
    tcase_add_test(tests, a_line_on_the_last_cell_is_a_line);
    tcase_add_test(tests, moves_are_checked_in_order_and_safe_to_repeat);
    tcase_add_test(tests, pairing_takes_the_longest_wait_that_fits);
    tcase_add_test(tests, a_wait_ends_with_its_connection);
    tcase_add_test(tests, resume_takes_the_seat_from_an_open_connection);
    tcase_add_test(tests, nothing_is_said_before_it_is_stored);
    tcase_add_test(tests, the_computer_answers_after_the_reply);
    tcase_add_test(tests, a_search_is_called_off_with_its_game);
    tcase_add_test(tests, the_computer_moves_after_a_restart);
    tcase_add_test(tests, a_hint_keeps_its_place_among_the_replies);
    tcase_add_test(tests, a_second_device_gets_its_reply_while_the_first_waits_for_a_hint);
    tcase_add_loop_test(tests, whoever_gives_up_loses, 0, 3);
    tcase_add_test(tests, the_watchers_id_gives_no_seat_and_does_not_show_the_other_id);
}
