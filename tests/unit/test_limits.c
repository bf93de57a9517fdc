#include <string.h>

#include "tests/unit/talk.h"

START_TEST(connections_and_games_have_limits_that_are_told_and_counted)
{
    rig->policy.max_connections = 3;
    rig->policy.max_per_address = 2;
    rig->policy.max_games = 1;
    talk_apply_policy();
    RigClient *first = arrive_from(1);
    RigClient *second = arrive_from(1);

    expect(rig_connect(rig, 1), "bye server_full 2 address");
    arrive();
    expect(rig_connect(rig, 0), "bye server_full 3");
    ask(first, "'event':'start'", "play computer");
    ask(second, "'code':'server_full'", "play");
    drop(second);
    arrive_from(1);
    for (Refusal cause = REFUSAL_CONNECTIONS; cause <= REFUSAL_GAMES; cause++)
        ck_assert_int_eq(hub_edge(rig->hub)->stats.refusals[cause], 1);
}

START_TEST(a_flood_is_refused_but_a_move_waits)
{
    RigClient *client = arrive_from(1);

    ask(client, "'event':'start'", "play computer");
    for (int i = 2; i < 200; i++)
        ask(client, "pong", "ping");
    ask(client, "rate_limited 100", "ping");
    send_line(client, "2 2");
    rig_advance(rig, 9);
    expect_nothing(client);
    rig_advance(rig, 1);
    expect(client, "'ply':1");
}

START_TEST(an_address_that_keeps_vanishing_holds_few_games)
{
    rig->policy.max_per_address = 3;
    talk_apply_policy();
    for (int i = 0; i < 20; i++) {
        RigClient *client = arrive_from(1);
        send_line(client, i % 2 ? "play computer" : "play friend");
        drop(client);
    }
    ck_assert_int_eq(
        hub_stats(rig->hub)->games[STATUS_PLAYING] + hub_stats(rig->hub)->games[STATUS_WAITING], 3);
    ck_assert_int_eq(hub_edge(rig->hub)->stats.refusals[REFUSAL_UNATTENDED], 17);
}

START_TEST(http_is_turned_away_before_its_body)
{
    RigClient *browser = rig_connect(rig, 0);
    g_autofree char *path = g_strnfill(_i == 0 ? 1 : 5000, 'a');

    ask(skip(browser), "'type':'bye' not_inarow", "POST /%s HTTP/1.1\r\n\r\nplay computer", path);
    expect_nothing(browser);
    ck_assert_int_eq(hub_stats(rig->hub)->games[STATUS_PLAYING], 0);
}

START_TEST(the_requests_of_a_peer_that_does_not_read_wait)
{
    RigClient *client = arrive();

    edge_set_congested(hub_edge(rig->hub), client->peer, true);
    for (int lines = 0; lines < 1000; lines++)
        send_line(client, "ping");
    expect_nothing(client);
    edge_set_congested(hub_edge(rig->hub), client->peer, false);
    hub_pass(rig->hub, rig->now);
    ck_assert_uint_lt(client->received->len, 1000);
    rig_run(rig);
    ck_assert_uint_eq(client->received->len, 1000 * strlen("{'type':'pong'}\n"));
}

START_TEST(one_who_floods_can_still_go)
{
    static const char *const ways[][2] = {
        {"resign", "'reason':'resign'"}, {"leave", "'type':'ok'"}, {"quit", "'reason':'quit'"}};
    RigClient *client = arrive_from(1);

    for (int i = 0; i < 300; i++)
        send_line(client, i == 0 ? "play computer" : "ping");
    send_line(skip(client), "%s", ways[_i][0]);
    rig_advance(rig, 10);
    expect(client, ways[_i][1]);
}

void add_limit_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, talk_set_up, talk_tear_down);
    tcase_add_test(tests, connections_and_games_have_limits_that_are_told_and_counted);
    tcase_add_test(tests, a_flood_is_refused_but_a_move_waits);
    tcase_add_test(tests, an_address_that_keeps_vanishing_holds_few_games);
    tcase_add_loop_test(tests, http_is_turned_away_before_its_body, 0, 2);
    tcase_add_test(tests, the_requests_of_a_peer_that_does_not_read_wait);
    tcase_add_loop_test(tests, one_who_floods_can_still_go, 0, 3);
}
