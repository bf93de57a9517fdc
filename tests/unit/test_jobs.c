/* What a peer waits for: commits, reads and reviews. */
#include <string.h>

#include "tests/unit/talk.h"

static Pair finished_game(void)
{
    const Pair pair = pair_up("");

    play_moves(&pair, X_WINS);
    return pair;
}

/* The loop tries it with a first commit that succeeds, and one that fails. */
START_TEST(a_move_beside_a_commit_is_played_and_told_only_after_its_own)
{
    const Pair first = pair_up("");
    const Pair second = pair_up("");
    RigClient *bystander = arrive();

    rig->slow_store = true;
    expect_nothing(send_line(first.x, "1 1"));
    expect_nothing(send_line(second.x, "2 2"));
    expect_nothing(send_line(second.o, "ping"));
    ask(bystander, "'type':'pong'", "ping");
    rig->writes_fail = _i == 1;
    rig_answer_store(rig, 0);
    rig_run(rig);
    expect_only(first.o, _i == 1 ? "notice" : "move");
    expect_only(second.o, _i == 1 ? "notice" : "");
    rig->writes_fail = false;
    rig->now.steady += 1000;
    rig_run(rig);
    rig->slow_store = false;
    rig_answer_store(rig, 0);
    rig_run(rig);
    expect_only(second.o, "move pong");
    rig_crash(rig);
    ask(arrive(), "'ply':1", "record %s", first.id);
    ask(arrive(), "'ply':1", "record %s", second.id);
}
END_TEST

START_TEST(a_slow_commit_is_on_no_ones_clock)
{
    const Pair pair = pair_up("1+0");

    rig->slow_store = true;
    send_line(pair.x, "1 1");
    rig_advance(rig, 120000);
    rig->slow_store = false;
    rig_answer_store(rig, 0);
    rig_run(rig);
    ask(skip(pair.o), "'ply':2 'result':null 'o':59900", "2 2");
}

START_TEST(reads_that_an_address_has_left_still_count_for_it)
{
    rig->slow_store = true;
    for (int i = 0; i < 10; i++)
        drop(send_line(arrive_from(1), "history"));
    ck_assert_uint_eq(rig->store_calls.length, 2);
}

START_TEST(a_review_ends_with_its_connection)
{
    const Pair pair = finished_game();

    rig->slow_jobs = true;
    RigClient *asker = send_line(arrive_from(1), "review %s", pair.id);
    ck_assert_uint_eq(rig->jobs.length, 1);
    drop(asker);
    ck_assert_uint_eq(rig->jobs.length, 0);
    send_line(arrive_from(1), "review %s", pair.id);
    ck_assert_uint_eq(rig->jobs.length, 1);
}

START_TEST(a_review_gives_way_to_a_game_that_starts)
{
    const Pair pair = finished_game();
    RigClient *host = arrive();

    ask(host, "'type':'waiting'", "play friend first");
    g_autofree char *id = g_strdup(last_field("game"));
    rig->slow_jobs = true;
    send_line(host, "review %s", pair.id);
    ask(arrive(), "'event':'start'", "join %s", id);
    expect(host, "'event':'start'");
    expect(host, "'code':'not_allowed'");
    ask(host, "'ply':1", "1 1");
    ck_assert_uint_eq(rig->jobs.length, 0);
}

START_TEST(chat_cannot_push_the_result_out_of_a_crowds_feed)
{
    enum { WATCHERS = 120, TALKERS = 12, LINES = 30 };
    const Pair pair = pair_up("");
    RigClient *watchers[WATCHERS];

    for (int i = 0; i < WATCHERS; i++)
        ask(watchers[i] = arrive(), "'type':'state'", "watch %s", pair.id);
    rig_send(pair.x, "resign\n", strlen("resign\n"));
    for (int i = 0; i < TALKERS * LINES; i++)
        rig_send(watchers[i % TALKERS], "say gg\n", strlen("say gg\n"));
    rig_run(rig);
    for (int i = TALKERS; i < WATCHERS; i++)
        expect(watchers[i], "'status':'over'");
}

START_TEST(a_long_review_does_not_hold_up_the_next_from_its_address)
{
    const Pair pair = finished_game();

    rig->slow_jobs = true;
    for (int i = 0; i < 2; i++)
        send_line(arrive_from(1), "review %s", pair.id);
    ck_assert_uint_eq(rig->jobs.length, 2);
}

void add_jobs_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, talk_set_up, talk_tear_down);
    tcase_add_test(tests, a_slow_commit_is_on_no_ones_clock);
    tcase_add_test(tests, reads_that_an_address_has_left_still_count_for_it);
    tcase_add_test(tests, a_review_ends_with_its_connection);
    tcase_add_test(tests, a_review_gives_way_to_a_game_that_starts);
    tcase_add_test(tests, chat_cannot_push_the_result_out_of_a_crowds_feed);
    tcase_add_test(tests, a_long_review_does_not_hold_up_the_next_from_its_address);
    tcase_add_loop_test(tests, a_move_beside_a_commit_is_played_and_told_only_after_its_own, 0, 2);
}
