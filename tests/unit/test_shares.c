/* What one address can take of the server, and what the operator can do about it. */
#include <string.h>

#include "server/net/proxy_header.h"
#include "tests/unit/talk.h"

static int count_lines(RigClient *client, const char *part)
{
    int count = 0;

    for (char *line; (line = rig_take_line(client)); g_free(line))
        count += strstr(line, part) != NULL;
    return count;
}

static void flood(RigClient **clients, int count, const char *line, int times)
{
    for (int i = 0; i < count; i++) {
        clients[i] = arrive_from(1);
        for (int j = 0; j < times; j++)
            rig_send(clients[i], line, strlen(line));
        if (i < count - 1)
            edge_set_congested(hub_edge(rig->hub), clients[i]->peer, true);
    }
    for (int i = 0; i < count; i++)
        edge_set_congested(hub_edge(rig->hub), clients[i]->peer, false);
}

START_TEST(missed_gives_a_player_the_last_chat_with_rising_numbers)
{
    const Pair pair = pair_up("");

    skip(send_line(send_line(pair.x, "say one"), "say two"));
    ask(skip(pair.o), "'type':'ok'", "missed");
    expect(pair.o, "'text':'one','number':1800000000000");
    expect(pair.o, "'text':'two','number':1800000000001");
    ask(arrive(), "'type':'error'", "missed");
}
END_TEST

START_TEST(a_flood_has_a_short_turn_and_then_waits_for_its_budget)
{
    RigClient *flooders[200];
    RigClient *bystander = arrive_from(2);
    RigClient *classmate = arrive_from(1);
    int answered = 0;

    rig->policy.rate_limit = 0;
    talk_apply_policy();
    ask(classmate, "'event':'start'", "play computer");
    flood(flooders, G_N_ELEMENTS(flooders), "help\n", 300);
    rig_send(bystander, "ping\n", 5);
    hub_pass(rig->hub, rig->now);
    expect_only(bystander, "pong");
    for (size_t i = 0; i < G_N_ELEMENTS(flooders); i++)
        answered += count_lines(flooders[i], "help");
    ck_assert(answered > 0 && answered < 400);
    rig_run(rig);
    ck_assert_int_eq(hub_edge(rig->hub)->stats.refusals[REFUSAL_WORK], 1);
    ask(classmate, "'ply':1", "2 2");
    rig_advance(rig, 10000);
    for (size_t i = 0; i < G_N_ELEMENTS(flooders); i++)
        answered += count_lines(flooders[i], "requests");
    ck_assert_int_eq(answered, 200 * 300);
}

START_TEST(a_class_of_thirty_notices_nothing)
{
    RigClient *pupils[30];

    for (size_t i = 0; i < G_N_ELEMENTS(pupils); i++)
        pupils[i] = arrive_from(1);
    for (int round = 0; round < 40; round++, rig_advance(rig, 3000))
        for (size_t i = 0; i < G_N_ELEMENTS(pupils); i++)
            expect_only(send_line(pupils[i], "list\nplay computer\n2 2\nsay hello\nresign"),
                        "games start move move chat end");
}

START_TEST(coming_back_renews_no_allowance_of_chat)
{
    const Pair pair = pair_up("human");
    int said = 0;

    for (int visit = 0; visit < 3; visit++) {
        RigClient *talker =
            send_line(arrive_from((uint8_t)(1 + visit)), "resume %s", pair.tokens[SIDE_O]);
        for (int i = 0; i < 20; i++)
            said += count_lines(send_line(talker, "say hi"), "\"chat\"");
    }
    ck_assert_int_eq(said, 10);
    rig_advance(rig, 1000);
    ck_assert_int_eq(
        count_lines(send_line(arrive_from(9), "resume %s\nsay a\nsay b", pair.tokens[SIDE_O]),
                    "rate_limited"),
        1);
}

START_TEST(the_watchers_of_one_address_share_an_allowance_of_chat)
{
    const Pair pair = pair_up("human");
    RigClient *listener = send_line(arrive(), "watch %s", pair.id);

    for (int i = 0; i < 150; i++)
        drop(send_line(arrive_from(1), "watch %s\nsay hi", pair.id));
    ck_assert_int_eq(count_lines(listener, "\"chat\""), 100);
}

START_TEST(chat_passes_by_one_who_is_muted_or_behind)
{
    const Pair pair = pair_up("human");

    ask(pair.o, "'type':'ok'", "mute");
    expect_only(send_line(pair.x, "say a\n1 1"), "chat move");
    expect_only(send_line(pair.o, "say b\nunmute"), "move chat ok");
    edge_set_congested(hub_edge(rig->hub), pair.o->peer, true);
    send_line(pair.x, "say c\ndraw");
    edge_set_congested(hub_edge(rig->hub), pair.o->peer, false);
    send_line(pair.x, "say d");
    expect_only(pair.o, "offer chat");
}

START_TEST(an_address_starts_a_thousand_games_and_then_twenty_a_second)
{
    RigClient *client = NULL;

    for (int i = 0; i < 1000; i++) {
        ask(client = arrive_from(1), "'event':'start'", "play computer\nquit");
        rig_forget(client);
    }
    expect_nothing(send_line(client = arrive_from(1), "play computer"));
    ask(arrive_from(2), "'event':'start'", "play computer");
    rig_advance(rig, 49);
    expect_nothing(client);
    rig_advance(rig, 1);
    expect_only(client, "start");
}

START_TEST(a_search_is_charged_to_the_address_that_it_is_for)
{
    for (uint8_t address = 0; address < 4; address++)
        send_line(arrive_from(MIN(address, 2)), "play hard second");
    const RigSearch *searches = (const void *)rig->searches->data;
    ck_assert(searches[0].owner == 0 && searches[1].owner != 0 &&
              searches[1].owner != searches[2].owner && searches[2].owner == searches[3].owner);
}

static RigClient *arrive_as_operator(void)
{
    RigClient *client = rig_connect_as(rig, 0, ROLE_OPERATOR);

    return skip(send_line(client, "format json"));
}

START_TEST(each_role_has_its_own_requests)
{
    ask(arrive(), "not_allowed", "status");
    ask(arrive(), "not_allowed", "ban");
    ask(arrive(), "'type':'help' !ban", "help");
    ask(arrive_as_operator(), "not_allowed", "play");
    ask(arrive_as_operator(), "ban !rematch", "help");
}

START_TEST(a_ban_drops_and_keeps_out_until_it_ends)
{
    RigClient *banned = arrive_from(7);
    RigClient *other = arrive_from(8);

    ask(arrive_as_operator(), "'type':'report' 10.0.0.4/30", "ban 10.0.0.5/30 1.5");
    expect(banned, "'type':'bye' 'reason':'banned'");
    expect_nothing(other);
    rig_crash(rig);
    rig_advance(rig, 90 * 60000 - 1);
    expect(rig_connect(rig, 4), "'reason':'banned'");
    rig_advance(rig, 1);
    arrive_from(4);
    ask(arrive_as_operator(), "not_found", "unban 10.0.0.4/30");
    ask(arrive_as_operator(), "bad_request", "ban ada");
}

START_TEST(a_silence_holds_until_it_is_lifted)
{
    RigClient *talker = arrive_from(7);

    ask(talker, "'event':'start'", "play computer");
    ask(arrive_as_operator(), "silenced", "silence 10.0.0.7:1234");
    ask(talker, "not_allowed", "say hi");
    ask(arrive_as_operator(), "silence 10.0.0.7 ever", "bans");
    ask(arrive_as_operator(), "lifted", "unsilence 10.0.0.7");
    ask(talker, "'type':'chat'", "say hi");
}

START_TEST(the_operator_ends_games_and_connections)
{
    const Pair pair = pair_up("human");
    RigClient *host = arrive();

    ask(host, "'type':'waiting'", "play friend");
    g_autofree char *invitation = g_strdup(last_field("game"));
    ask(arrive_as_operator(), "aborted", "abort %s", invitation);
    expect(host, "'reason':'kicked'");
    ask(arrive_as_operator(), "aborted", "abort %s", pair.id);
    expect(pair.x, "'winner':null,'reason':'aborted'");
    ask(arrive_as_operator(), "kicked", "kick 1");
    expect(pair.x, "'reason':'kicked'");
    ask(arrive_as_operator(), "not_found", "kick 1");
    rig_crash(rig);
    ask(arrive(), "not_found", "join %s", invitation);
}

START_TEST(in_a_pause_the_operator_can_look_and_not_act)
{
    const Pair pair = pair_up("human");

    rig->writes_fail = true;
    send_line(pair.x, "2 2");
    ask(arrive_as_operator(), "paused", "status");
    ask(arrive_as_operator(), "not_allowed paused", "abort %s", pair.id);
    expect_only(pair.o, "notice");
}

#define BYTES(text) (const uint8_t *)(text), sizeof(text) - 1
#define V2 "\r\n\r\n\0\r\nQUIT\n"

static const struct {
    const uint8_t *bytes;
    size_t length;
    const char *client; /* NULL for a header that is wrong */
} HEADERS[] = {
    {BYTES("PROXY TCP4 203.0.113.7 192.0.2.1 40000 7333\r\n"), "203.0.113.7:40000"},
    {BYTES("PROXY TCP6 2001:db8::7 ::1 1 7333\r\n"), "[2001:db8::7]:1"},
    {BYTES("PROXY UNKNOWN\r\n"), "[::]:0"},
    {BYTES(V2 "\x21\x11\0\x0f\xcb\0\x71\x07\1\1\1\1\1\0\0\0\4\0\0"), "203.0.113.7:256"},
    {BYTES(V2 "\x20\0\0\0"), "[::]:0"},
    {BYTES(V2 "\x21\x21\0\1a"), NULL},
    {BYTES("PROXY TCP4 203.0.113.0/24 192.0.2.1 1 1\r\n"), NULL},
    {BYTES("PROXY \r\n"), NULL},
    {BYTES("p"), NULL},
};

START_TEST(a_proxy_header_is_read_only_when_it_is_whole)
{
    Endpoint client = {0};
    size_t used = 0;

    for (size_t length = 1; length < HEADERS[_i].length; length++)
        ck_assert_int_eq(proxy_header_parse(HEADERS[_i].bytes, length, &used, &client),
                         PROXY_PARTIAL);
    ck_assert_int_eq(proxy_header_parse(HEADERS[_i].bytes, HEADERS[_i].length, &used, &client),
                     HEADERS[_i].client ? PROXY_WHOLE : PROXY_WRONG);
    ck_assert(!HEADERS[_i].client ||
              (used == HEADERS[_i].length &&
               strcmp(endpoint_text(&client).text, HEADERS[_i].client) == 0));
}

START_TEST(coming_back_again_and_again_floods_no_opponent)
{
    const Pair pair = pair_up("");
    RigClient *client = pair.x;

    for (int i = 0; i < 30; i++) {
        drop(client);
        client = send_line(arrive_from(1), "resume %s", pair.tokens[SIDE_X]);
    }
    ck_assert_int_eq(count_lines(pair.o, "\"player\""), 1 + 2 * 10);
    rig_advance(rig, 1000);
    expect(client, "'event':'resume'");
}

START_TEST(watchers_pay_for_their_states_and_skip_when_they_cannot)
{
    RigClient *player = send_line(arrive_from(1), "play computer hard 25x25 first");
    RigClient *watchers[250];

    expect(player, "'event':'start'");
    g_autofree char *id = g_strdup(last_field("game"));
    for (size_t i = 0; i < G_N_ELEMENTS(watchers); i++)
        watchers[i] = skip(send_line(arrive_from(2), "watch %s", id));
    for (int i = 0; i < 50; i++)
        send_line(player, "a1\nundo");
    ask(skip(player), "'ply':1", "b2");
    ck_assert_int_lt(count_lines(watchers[0], "state"), 60);
    rig_advance(rig, 2000);
    expect(watchers[0], "'event':'look' 'ply':1");
}

void add_shares_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, talk_set_up, talk_tear_down);
    tcase_add_test(tests, a_flood_has_a_short_turn_and_then_waits_for_its_budget);
    tcase_add_test(tests, a_class_of_thirty_notices_nothing);
    tcase_add_test(tests, coming_back_renews_no_allowance_of_chat);
    tcase_add_test(tests, the_watchers_of_one_address_share_an_allowance_of_chat);
    tcase_add_test(tests, chat_passes_by_one_who_is_muted_or_behind);
    tcase_add_test(tests, an_address_starts_a_thousand_games_and_then_twenty_a_second);
    tcase_add_test(tests, a_search_is_charged_to_the_address_that_it_is_for);
    tcase_add_test(tests, each_role_has_its_own_requests);
    tcase_add_test(tests, a_ban_drops_and_keeps_out_until_it_ends);
    tcase_add_test(tests, a_silence_holds_until_it_is_lifted);
    tcase_add_test(tests, the_operator_ends_games_and_connections);
    tcase_add_test(tests, in_a_pause_the_operator_can_look_and_not_act);
    tcase_add_loop_test(tests, a_proxy_header_is_read_only_when_it_is_whole, 0,
                        G_N_ELEMENTS(HEADERS));
    tcase_add_test(tests, coming_back_again_and_again_floods_no_opponent);
    tcase_add_test(tests, watchers_pay_for_their_states_and_skip_when_they_cannot);
    tcase_add_test(tests, missed_gives_a_player_the_last_chat_with_rising_numbers);
}
