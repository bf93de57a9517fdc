/* Connections at several servers, and what a takeover keeps of them. */
#include <string.h>

#include "tests/unit/talk.h"

static char id[GAME_ID_SIZE];

static void set_up(void)
{
    talk_set_up();
    rig_add_nodes(rig);
    rig_run(rig);
}

static void take_over(void)
{
    rig_crash(rig);
    rig_run(rig);
}

/* The owner stores what it does for the lines, and dies before it has answered. */
static void send_unanswered(RigClient *client, const char *lines)
{
    rig->deliveries_lost = true;
    rig_send(client, lines, strlen(lines));
    rig_pass(rig);
    take_over();
}

static void hold_tournament(const char *words, RigClient *one, RigClient *other)
{
    RigClient *organiser = arrive();

    ask(organiser, "token", "organize %s", words);
    g_strlcpy(id, last_field("tournament"), sizeof id);
    g_autofree char *token = g_strdup(last_field("token"));
    ask(skip(one), "'type':'ok'", "name one");
    ask(one, "token", "enter %s", id);
    ask(other, "token", "enter %s", id);
    ask(skip(organiser), "'status':'running'", "begin %s %s", id, token);
}

START_TEST(a_repeated_resignation_spares_the_rematch)
{
    RigClient *client = arrive();

    ask(client, "'event':'start'", "play computer");
    send_unanswered(client, "resign\nrematch\n");
    ask(skip(client), "'status':'playing'", "board");
    ask(client, "'reason':'resign'", "resign");
    g_autofree char *games = rig_take_line(send_line(skip(client), "history"));
    g_auto(GStrv) parts = g_strsplit(games, "\"resign\"", -1);
    ck_assert_uint_eq(g_strv_length(parts), 3);
}

START_TEST(a_second_takeback_is_not_mistaken_for_the_first)
{
    const Pair pair = pair_up("");

    play_moves(&pair, "11 12 13 21");
    send_line(pair.o, "takeback");
    ask(skip(pair.x), "'ply':3", "takeback");
    send_unanswered(pair.x, "{\"type\":\"takeback\",\"ply\":3}\n");
    ask(skip(pair.o), "'kind':'takeback'", "board");
}

START_TEST(an_entrant_who_is_called_stays_in_the_other_game)
{
    const Pair pair = pair_up("");

    hold_tournament("round-robin", pair.x, arrive());
    take_over();
    ask(skip(pair.x), "'ply':1 !tournament", "1 1");
    ask(pair.x, "'reason':'resign'", "resign");
    rig_advance(rig, 2000);
    ask(skip(pair.x), "'status':'playing' tournament", "board");
}

START_TEST(a_last_game_outlives_a_takeover_beside_a_new_entry)
{
    RigClient *client = arrive();

    hold_tournament("round-robin", client, arrive());
    send_line(client, "withdraw");
    ask(arrive(), "token", "organize swiss");
    ask(skip(client), "token", "enter %s", last_field("tournament"));
    take_over();
    ask(skip(client), "'status':'playing' tournament", "board");
}

START_TEST(a_takeover_brings_no_withdrawn_entrant_back)
{
    RigClient *awake = arrive();

    hold_tournament("arena games=1 break=0 0.05+0", awake, arrive());
    for (int second = 0; second < 10; second++) {
        send_line(awake, "1 1");
        rig_advance(rig, 1000);
    }
    ask(arrive(), "'withdrawn':true", "standings %s", id);
    take_over();
    ask(arrive(), "'withdrawn':true", "standings %s", id);
}

START_TEST(every_server_knows_the_bans_and_the_owner_all_work)
{
    RigClient *boss = rig_connect_as(rig, 0, ROLE_OPERATOR);

    send_line(boss, "ban 10.0.0.9");
    for (int i = 0; i < 300; i++)
        ck_assert_ptr_null(rig_connect(rig, 9)->peer);
    for (int i = 0; i < NODES; i++)
        relay_report_work(rig->nodes->nodes[i].relay);
    rig_run(rig);
    ck_assert_ptr_nonnull(strstr(send_line(skip(boss), "addresses")->received->str, "10.0.0.9"));
    send_line(boss, "unban 10.0.0.9");
    arrive_from(9);
}

START_TEST(the_owner_spares_a_listener_who_is_behind)
{
    const Pair pair = pair_up("");

    edge_set_congested(pair.o->edge, pair.o->peer, true);
    rig_run(rig);
    ask(pair.x, "'type':'chat'", "say hello");
    expect_nothing(pair.o);
}

START_TEST(large_replies_wait_for_the_reader)
{
    enum { ASKED = 32 };
    RigClient *client = arrive();
    int replies = 0;

    ask(client, "token", "organize swiss");
    g_strlcpy(id, last_field("tournament"), sizeof id);
    for (int i = 0; i < 300; i++)
        send_line(send_line(arrive(), "name n%d", i), "enter %s", id);
    g_autofree char *line = g_strdup_printf("standings %s\n", id);
    for (int i = 0; i < ASKED; i++)
        rig_send(skip(client), line, strlen(line));
    nodes_send(rig->nodes, rig->hub, rig->now);
    for (int pass = 0; pass < ASKED; pass++) {
        hub_pass(rig->hub, rig->now);
        nodes_receive(rig->nodes, rig->now);
    }
    ck_assert_uint_lt(client->received->len, 128 * 1024);
    rig_run(rig);
    for (char *reply; (reply = rig_take_line(client)); g_free(reply))
        replies++;
    ck_assert_int_eq(replies, ASKED);
}

void add_relays_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, talk_tear_down);
    tcase_add_test(tests, a_repeated_resignation_spares_the_rematch);
    tcase_add_test(tests, a_second_takeback_is_not_mistaken_for_the_first);
    tcase_add_test(tests, an_entrant_who_is_called_stays_in_the_other_game);
    tcase_add_test(tests, a_takeover_brings_no_withdrawn_entrant_back);
    tcase_add_test(tests, every_server_knows_the_bans_and_the_owner_all_work);
    tcase_add_test(tests, the_owner_spares_a_listener_who_is_behind);
    tcase_add_test(tests, large_replies_wait_for_the_reader);
    tcase_add_test(tests, a_last_game_outlives_a_takeover_beside_a_new_entry);
}
