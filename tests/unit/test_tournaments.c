#include <string.h>

#include "tests/unit/talk.h"

static RigClient *organiser;
static char id[GAME_ID_SIZE];
static char token[TOKEN_SIZE];

static void organize(const char *words)
{
    ask(organiser = arrive(), "'status':'open' token", "organize %s", words);
    g_strlcpy(id, last_field("tournament"), sizeof id);
    g_strlcpy(token, last_field("token"), sizeof token);
}

static RigClient *enter(const char *name)
{
    RigClient *client = arrive();

    ask(client, "'type':'ok'", "name %s", name);
    ask(client, "'type':'tournament' token", "enter %s", id);
    return client;
}

static void begin(const char *pattern)
{
    ask(arrive(), pattern, "begin %s %s", id, token);
}

START_TEST(too_many_rounds_are_cut_down_and_the_organiser_is_told)
{
    organize("swiss rounds=9");
    enter("a");
    begin("'code':'not_allowed'");
    enter("b");
    enter("c");
    begin("'rounds':3,'rounds_asked':9");
    ask(arrive(), "'code':'not_allowed'", "enter %s", id);
}

START_TEST(a_round_robin_does_not_wait_for_its_slowest_game)
{
    RigClient *players[6];
    int resigned = 0;

    organize("round-robin games=1 break=0");
    for (int i = 0; i < 6; i++)
        players[i] = enter((char[]){(char)('a' + i), 0});
    begin("'status':'running'");
    /* The first player never moves, and so holds up one other. The four that are left have six
     * games. */
    for (int turn = 0; turn < 50; turn++) {
        RigClient *player = players[1 + turn % 4];
        resigned += strstr(send_line(skip(player), "resign")->received->str, "\"resign\"") != NULL;
    }
    ck_assert_int_eq(resigned, 6);
}

START_TEST(who_misses_two_games_is_out_until_they_resume)
{
    organize("round-robin games=4 break=1");
    enter("here");
    enter("there");
    RigClient *gone = enter("gone");
    g_autofree char *own = g_strdup(last_field("token"));
    drop(enter("other"));
    drop(gone);
    begin("'status':'running'");
    rig_advance(rig, 3 * rig->policy.grace + 10000);
    ask(arrive(), "'name':'gone','withdrawn':true 'status':'running'", "standings %s", id);
    ask(arrive(), "!'type':'error'", "resume %s", own);
    ask(arrive(), "'name':'gone','withdrawn':false", "standings %s", id);
}

START_TEST(one_who_is_removed_loses_and_stays_out)
{
    organize("round-robin");
    enter("good");
    enter("bad");
    g_autofree char *own = g_strdup(last_field("token"));
    begin("'status':'running'");
    ask(arrive(), "'code':'bad_token'", "remove %s %s good", id, own);
    ask(arrive(), "'type':'ok'", "remove %s %s BAD", id, token);
    ask(arrive(), "'code':'not_allowed'", "resume %s", own);
    rig_crash(rig);
    ask(arrive(), "'status':'over' 'rank':1,'name':'good','points':2", "standings %s", id);
}

START_TEST(it_begins_at_its_time_and_from_its_setups)
{
    organize("swiss gomoku start=1 from h8 i9");
    RigClient *first = enter("a");
    enter("b");
    ask(arrive(), "'type':'error'", "organize swiss from 2 2 2 2");
    rig_advance(rig, 59000);
    ask(skip(first), "'code':'no_game'", "board");
    rig_advance(rig, 2000);
    ask(skip(first), "'ply':2 tournament", "board");
}

START_TEST(tournaments_have_bounds)
{
    RigClient *client = arrive_from(1);

    organize("arena minutes=5 accounts-only");
    ask(arrive(), "'code':'login_required'", "enter %s", id);
    for (int i = 0; i <= 10; i++)
        ask(skip(client), i < 10 ? "'status':'open'" : "'code':'rate_limited'", "organize swiss");
    organize("swiss");
    rig_advance(rig, (Millis)25 * 3600 * 1000);
    ask(arrive(), "'status':'cancelled'", "standings %s", id);
    ask(arrive_from(1), "'status':'open'", "organize swiss");
}

START_TEST(pruning_leaves_the_standings_of_a_running_tournament)
{
    organize("round-robin");
    enter("winner");
    RigClient *loser = enter("loser");
    begin("'status':'running'");
    ask(skip(loser), "'reason':'resign'", "resign");
    for (int step = 0; step < 10; step++)
        store_maintain(rig->store, &(Retention){.age_max = 1}, rig->now.wall + 1000000);
    rig_crash(rig);
    ask(arrive(), "'games':[]", "history in %s", id);
    ask(arrive(), "'name':'winner','points':1", "standings %s", id);
}

START_TEST(an_organiser_can_neither_decide_nor_undo_a_rated_game)
{
    RigClient *players[] = {member_from(0, "ada"), member_from(0, "bob")};

    organize("round-robin rated");
    ask(players[0], "token", "enter %s", id);
    ask(players[1], "token", "enter %s", id);
    g_autofree char *own = g_strdup(last_field("token"));
    begin("'status':'running'");
    for (int turn = 0; turn < 3; turn++)
        send_line(players[turn % 2], "1 %d", turn + 1);
    ask(arrive(), "!'type':'error'", _i % 2 == 0 ? "cancel %s %s" : "remove %s %s bob", id, token);
    if (_i >= 2)
        rig_crash(rig);
    RigClient *back = arrive();
    ask(back, "'type':'account'", "login bob secret-words");
    ask(back, "'status':'playing' 'rated':true", "resume %s", own);
    ask(skip(back), "'reason':'resign' rating_change", "resign");
}

START_TEST(removals_and_shares_outlive_a_restart)
{
    organize("round-robin games=100");
    enter("troll");
    ask(arrive(), "'type':'ok'", "remove %s %s troll", id, token);
    for (int i = 0; i <= 10; i++) {
        RigClient *client = arrive_from(1);

        ask(client, "'type':'ok'", "name n%d", i);
        ask(client, i < 10 ? "token" : "'code':'rate_limited'", "enter %s", id);
        rig_crash(rig);
    }
    RigClient *troll = arrive();
    ask(troll, "'type':'ok'", "name Troll");
    ask(troll, "'code':'not_allowed'", "enter %s", id);
    ask(member_from(0, "troll"), "'entrants':11", "enter %s", id);

    RigClient *boss = skip(rig_connect_as(rig, 0, ROLE_OPERATOR));
    ask(boss, "'type':'report'", "{'type':'ban','target':'10.0.0.1'}");
    ask(arrive(), "'entrants':1", "standings %s", id);
    ck_assert_ptr_nonnull(strstr(send_line(boss, "all-tournaments")->received->str, id));
}

START_TEST(a_few_addresses_cannot_push_a_tournament_off_the_list)
{
    organize("swiss listed title Club");
    for (int i = 0; i < 60; i++)
        ask(arrive_from((uint8_t)(1 + i % 6)), "token", "organize swiss listed");
    ask(arrive(), "'title':'Club'", "tournaments");
}

START_TEST(a_restart_does_not_cut_a_break_short)
{
    organize("round-robin break=60");
    enter("a");
    RigClient *loser = enter("b");
    g_autofree char *own = g_strdup(last_field("token"));
    begin("'status':'running'");
    ask(skip(loser), "'reason':'resign'", "resign");
    rig_crash(rig);
    ask(loser = arrive(), "'type':'tournament'", "resume %s", own);
    rig_advance(rig, 59000);
    expect_nothing(loser);
    rig_advance(rig, 2000);
    expect(loser, "'event':'start'");
}

void add_tournaments_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, talk_set_up, talk_tear_down);
    tcase_add_test(tests, too_many_rounds_are_cut_down_and_the_organiser_is_told);
    tcase_add_test(tests, a_round_robin_does_not_wait_for_its_slowest_game);
    tcase_add_test(tests, who_misses_two_games_is_out_until_they_resume);
    tcase_add_test(tests, one_who_is_removed_loses_and_stays_out);
    tcase_add_test(tests, it_begins_at_its_time_and_from_its_setups);
    tcase_add_test(tests, tournaments_have_bounds);
    tcase_add_loop_test(tests, an_organiser_can_neither_decide_nor_undo_a_rated_game, 0, 4);
    tcase_add_test(tests, removals_and_shares_outlive_a_restart);
    tcase_add_test(tests, a_few_addresses_cannot_push_a_tournament_off_the_list);
    tcase_add_test(tests, a_restart_does_not_cut_a_break_short);
    tcase_add_test(tests, pruning_leaves_the_standings_of_a_running_tournament);
}
