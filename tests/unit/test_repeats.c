/* Requests that are sent again, because their reply was lost. */
#include "tests/unit/talk.h"

#define NONCE "'nonce':'0123456789abcdefghijkl'"

START_TEST(a_repeated_play_takes_its_own_wait_back)
{
    RigClient *first = arrive();
    RigClient *second = arrive();

    ask(first, "'type':'waiting'", "{'type':'play','opponent':'human'," NONCE "}");
    g_autofree char *token = g_strdup(last_field("token"));
    ask(second, "'type':'waiting'", "{'type':'play','opponent':'human'," NONCE "}");
    ck_assert_str_eq(last_field("token"), token);
    expect(first, "'reason':'replaced'");
    ask(second, "'type':'waiting'", "{'type':'play','opponent':'human'," NONCE "}");
    ask(second, "already_playing", "{'type':'play','opponent':'friend'," NONCE "}");
    ask(arrive(), "'you':'o' 'event':'start'", "play human");
}

START_TEST(a_play_whose_reply_died_with_the_server_is_found_again)
{
    static const char play[] = "{'type':'play','opponent':'computer'," NONCE "}";
    RigClient *client = arrive();

    rig->deliveries_lost = true;
    send_line(client, "%s\n2 2", play);
    rig_crash(rig);
    ask(client = arrive(), "'event':'resume' 'ply':2 token", play);
    ask(client, "'status':'over'", "resign");
    ask(client, "'event':'start' 'ply':0", play);
}

START_TEST(a_repeated_join_gets_its_seat_and_no_other_does)
{
    RigClient *host = arrive();

    ask(host, "'type':'waiting'", "play friend");
    g_autofree char *id = g_strdup(last_field("game"));
    ask(arrive(), "'event':'start'", "{'type':'join','game':'%s'," NONCE "}", id);
    g_autofree char *token = g_strdup(last_field("token"));
    if (_i)
        send_line(host, "resign");
    rig_crash(rig);
    ask(arrive(), "game_full", "{'type':'join','game':'%s','nonce':'another one, as long as that'}",
        id);
    ask(arrive(), _i ? "'you':'o' 'status':'over'" : "'you':'o' 'event':'resume'",
        "{'type':'join','game':'%s'," NONCE "}", id);
    ck_assert_str_eq(last_field("token"), token);
}

START_TEST(a_nonce_must_be_long_enough)
{
    ask(arrive(), "bad_request 22 64", "{'type':'play','nonce':'short'}");
}

START_TEST(a_request_that_waits_for_the_store_keeps_its_place)
{
    const Pair pair = pair_up("human");
    RigClient *client = arrive();

    send_line(pair.x, "quit");
    drop(pair.o);
    rig->slow_store = true;
    expect_nothing(send_line(client, "record %s\nping", pair.id));
    ask(arrive(), "pong", "ping");
    rig_answer_store(rig, 0);
    rig_run(rig);
    expect_only(client, "record pong");
}

START_TEST(nothing_is_said_while_a_commit_is_under_way)
{
    const Pair pair = pair_up("human");

    rig->slow_store = true;
    send_line(pair.x, "2 2");
    expect_nothing(send_line(pair.o, "ping"));
    rig_answer_store(rig, 0);
    rig_run(rig);
    expect_only(pair.o, "move pong");
}

START_TEST(a_repeat_with_seq_does_not_play_a_move_that_was_taken_back)
{
    const Pair pair = pair_up("human");
    const char *const move = "{'type':'move','row':1,'col':1,'ply':0,'seq':0}";

    ask(pair.x, "'ply':1", "%s", move);
    send_line(pair.x, "takeback");
    send_line(pair.o, "takeback");
    if (_i == 1)
        rig_crash(rig);
    RigClient *back = arrive();
    ask(back, "'ply':0 'seq':2", "resume %s", pair.tokens[SIDE_X]);
    ask(back, "'event':'look' 'ply':0", "%s", move);
    ask(back, "'code':'stale_ply'", "{'type':'move','row':2,'col':2,'seq':0}");
    ask(back, "'ply':1", "{'type':'move','row':2,'col':2,'seq':2}");
}

START_TEST(a_forfeit_keeps_its_cause)
{
    const Pair pair = pair_up("human");

    ask(pair.x, "'code':'bad_request'", "{'type':'resign','cause':'boredom'}");
    ask(pair.x, "'reason':'resign','forfeit':'crash'", "{'type':'resign','cause':'crash'}");
    rig_crash(rig);
    ask(arrive(), "'forfeit':'crash'", "record %s", pair.id);
}

void add_repeats_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, talk_set_up, talk_tear_down);
    tcase_add_test(tests, a_repeated_play_takes_its_own_wait_back);
    tcase_add_test(tests, a_play_whose_reply_died_with_the_server_is_found_again);
    tcase_add_loop_test(tests, a_repeated_join_gets_its_seat_and_no_other_does, 0, 2);
    tcase_add_test(tests, a_nonce_must_be_long_enough);
    tcase_add_test(tests, a_request_that_waits_for_the_store_keeps_its_place);
    tcase_add_test(tests, nothing_is_said_while_a_commit_is_under_way);
    tcase_add_loop_test(tests, a_repeat_with_seq_does_not_play_a_move_that_was_taken_back, 0, 2);
    tcase_add_test(tests, a_forfeit_keeps_its_cause);
}
