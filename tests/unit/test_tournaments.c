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

START_TEST(a_large_round_robin_is_stored_in_steps_and_goes_on_after_a_crash)
{
    organize("round-robin games=100");
    for (int i = 0; i < 7; i++)
        enter((char[]){(char)('a' + i), 0});
    begin("'games_total':2100");
    rig_crash(rig);
    rig_advance(rig, 2 * rig->policy.keep_unattended);
    ask(arrive(), "'status':'over' 'games_done':2100", "standings %s", id);
}
END_TEST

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

START_TEST(a_hint_that_a_tournament_interrupts_holds_no_one)
{
    organize("round-robin");
    enter("other");
    RigClient *client = enter("asker");
    ask(client, "'event':'start'", "play computer first");
    rig_send(client, "hint\n", 5);
    g_autofree char *line = g_strdup_printf("begin %s %s\n", id, token);
    rig_send(organiser, line, strlen(line));
    rig_run(rig);
    ask(skip(client), "'status':'playing' tournament", "board");
}

START_TEST(a_refused_second_entry_keeps_the_first_token)
{
    organize("round-robin");
    enter("other");
    RigClient *member = member_from(1, "ada");
    ask(skip(member), "token", "enter %s", id);
    g_autofree char *own = g_strdup(last_field("token"));
    ask(member, "'type':'waiting'", "play friend");
    g_autofree char *game = g_strdup(last_field("game"));
    ask(arrive(), "'event':'start'", "join %s", game);
    begin("'status':'running'");
    ask(skip(member), "'code':'already_playing'", "enter %s", id);
    ask(member, "'code':'already_playing'", "resume %s", own);
}

START_TEST(one_who_is_removed_loses_and_stays_out)
{
    organize("round-robin");
    RigClient *good = enter("good");
    enter("bad");
    g_autofree char *own = g_strdup(last_field("token"));
    begin("'status':'running'");
    ask(skip(good), "'type':'error'", "{\"type\":\"resign\",\"cause\":\"removed\"}");
    ask(arrive(), "'code':'bad_token'", "remove %s %s good", id, own);
    ask(arrive(), "'type':'ok'", "remove %s %s BAD", id, token);
    ck_assert(strstr(good->received->str, "\"forfeit\":\"removed\""));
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

START_TEST(a_tournament_is_pruned_whole_and_only_once_it_is_over)
{
    organize("round-robin");
    enter("winner");
    RigClient *loser = enter("loser");
    begin("'status':'running'");
    ask(skip(loser), "'reason':'resign'", "resign");
    prune_all();
    ask(arrive(), "'reason':'resign'", "history in %s", id);
    ask(arrive(), "'name':'winner','points':1 'records':1", "standings %s", id);
    ask(arrive(), "'status':'cancelled'", "cancel %s %s", id, token);
    prune_all();
    ask(arrive(), "'code':'not_found'", "standings %s", id);
    ask(arrive(), "!'reason':'resign'", "history in %s", id);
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

START_TEST(an_account_gets_its_name_from_a_guest_who_is_told)
{
    RigClient *ada = member_from(0, "ada");

    organize(_i == 0 ? "swiss" : "arena minutes=5");
    RigClient *guest = enter("ada");
    if (_i == 2)
        ask(arrive(), "'type':'ok'", "remove %s %s ada", id, token);
    ask(ada, "'name':'ada' token", "enter %s", id);
    if (_i < 2)
        ck_assert_ptr_nonnull(strstr(guest->received->str, "\"code\":\"renamed\""));
    rig_crash(rig);
    ask(arrive(), _i < 2 ? "'entrants':2 'account':true" : "'entrants':1", "standings %s", id);
}

START_TEST(leaving_and_returning_does_not_use_up_an_arena)
{
    organize("arena minutes=60 games=100 break=0");
    RigClient *fickle = enter("fickle");
    g_autofree char *own = g_strdup(last_field("token"));
    RigClient *other = enter("other");
    begin("'status':'running'");
    for (int i = 0; i < 300; i++) {
        send_line(skip(fickle), "withdraw\nresign\nresume %s", own);
        skip(other);
    }
    ask(arrive(), "'status':'running'", "standings %s", id);
    ask(skip(other), "'status':'playing'", "board");
}

START_TEST(withdrawing_keeps_the_running_game_and_only_the_entrants_token_undoes_it)
{
    organize("round-robin games=4 break=0");
    RigClient *leaver = enter("leaver");
    g_autofree char *own = g_strdup(last_field("token"));
    enter("other");
    begin("'status':'running'");
    send_line(skip(leaver), "withdraw");
    ask(skip(leaver), "'status':'playing'", "board");
    drop(leaver);
    ask(leaver = arrive(), "'status':'playing'", "resume %s", own);
    ask(arrive(), "'withdrawn':true", "standings %s", id);
}

START_TEST(a_guest_who_withdrew_can_come_back)
{
    organize("arena minutes=5 break=0");
    RigClient *leaver = enter("leaver");
    g_autofree char *own = g_strdup(last_field("token"));
    RigClient *other = enter("other");
    begin("'status':'running'");
    send_line(skip(leaver), "withdraw\nresign");
    rig_advance(rig, 5000);
    ask(skip(other), "!'status':'playing'", "board");
    send_line(arrive(), "resume %s", own);
    rig_advance(rig, 5000);
    ask(skip(other), "'status':'playing'", "board");
}

static void resign_all(RigClient *const *players, int count)
{
    for (int i = 0; i < count; i++)
        if (players[i])
            send_line(skip(players[i]), "resign");
}

START_TEST(a_swiss_is_paired_after_its_break_so_a_leaver_gets_no_bye)
{
    RigClient *players[3];

    organize("swiss games=1 rounds=2 break=30");
    for (int i = 0; i < 3; i++)
        players[i] = enter((char[]){(char)('a' + i), 0});
    begin("'status':'running'");
    resign_all(players, 1);
    rig_advance(rig, 10000);
    send_line(skip(players[0]), "withdraw");
    rig_advance(rig, 25000);
    ask(arrive(), "'round':2 'name':'a','points':0", "standings %s", id);
    ask(skip(players[2]), "'status':'playing' 'name':'b'", "board");
}

START_TEST(a_swiss_is_seeded_by_rating_with_guests_last)
{
    RigClient *weak = member_from(0, "weak");
    RigClient *strong = member_from(0, "strong");

    ask(strong, "'type':'waiting'", "play human rated first");
    ask(weak, "'event':'start'", "play human rated");
    play_moves(&(Pair){.x = skip(strong), .o = weak}, X_WINS);
    organize("swiss games=1 rounds=2");
    RigClient *first_guest = enter("first");
    RigClient *second_guest = enter("second");
    send_line(skip(weak), "leave\nenter %s", id);
    send_line(skip(strong), "leave\nenter %s", id);
    begin("'status':'running'");
    ask(skip(first_guest), "'name':'strong'", "board");
    ask(skip(second_guest), "'name':'weak'", "board");
}

START_TEST(a_round_without_a_game_counts_ones_own_score_in_buchholz)
{
    RigClient *players[3];

    organize("swiss games=1 rounds=1");
    for (int i = 0; i < 3; i++)
        players[i] = enter((char[]){(char)('a' + i), 0});
    begin("'status':'running'");
    resign_all(players, 1);
    ask(arrive(), "'status':'over' 'rank':1,'name':'c','points':1", "standings %s", id);
}

START_TEST(a_round_robin_counts_its_rounds_by_the_games_that_are_done)
{
    RigClient *players[4];

    organize("round-robin games=1 break=0");
    for (int i = 0; i < 4; i++)
        players[i] = enter((char[]){(char)('a' + i), 0});
    begin("'round':1 'games_total':6 'games_done':0");
    resign_all(players, 4);
    ask(arrive(), "'status':'running' !'round':1, !'games_done':0", "standings %s", id);
}

START_TEST(one_who_lets_the_clock_run_out_holds_others_up_for_two_games_only)
{
    organize("arena minutes=60 1+0 break=0");
    RigClient *players[] = {enter("stuck"), enter("other")};
    begin("'status':'running'");
    for (int second = 0; second < 200; second++) {
        /* The first moves once in each game, so that it is never just absent. */
        send_line(players[0], "1 1");
        send_line(players[1], "2 2\n3 3\n2 3");
        rig_advance(rig, 1000);
    }
    ck_assert_ptr_nonnull(strstr(players[0]->received->str, "\"code\":\"withdrawn\""));
    ask(arrive(), "'name':'other','points':2", "standings %s", id);
}

START_TEST(a_start_time_that_passed_in_a_restart_waits_for_the_entrants)
{
    char tokens[3][TOKEN_SIZE];

    organize("swiss games=1 start=1");
    for (int i = 0; i < 3; i++) {
        enter((char[]){(char)('a' + i), 0});
        g_strlcpy(tokens[i], last_field("token"), TOKEN_SIZE);
    }
    rig->now.wall += 120000;
    rig_crash(rig);
    for (int i = 0; i < 3; i++) {
        rig_advance(rig, 300);
        send_line(arrive(), "resume %s", tokens[i]);
    }
    rig_advance(rig, 2000);
    ask(arrive(), "'status':'running' 'name':'c','points':1", "standings %s", id);
}

START_TEST(no_rated_game_is_deleted_for_the_room_that_a_running_tournament_takes)
{
    RigClient *players[] = {member_from(0, "ada"), member_from(0, "bob")};

    ask(players[0], "'type':'waiting'", "play human rated first");
    ask(players[1], "'event':'start'", "play human rated");
    play_moves(&(Pair){.x = skip(players[0]), .o = players[1]}, X_WINS);
    organize("round-robin");
    enter("winner");
    RigClient *loser = enter("loser");
    begin("'status':'running'");
    send_line(loser, "resign");
    for (int step = 0; step < 10; step++)
        store_maintain(rig->store, &(Retention){.bytes_max = 1}, rig->now.wall);
    ask(arrive(), "'rated':true", "history of ada");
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
    tcase_add_test(tests, a_tournament_is_pruned_whole_and_only_once_it_is_over);
    tcase_add_loop_test(tests, an_account_gets_its_name_from_a_guest_who_is_told, 0, 3);
    tcase_add_test(tests, leaving_and_returning_does_not_use_up_an_arena);
    tcase_add_test(tests, withdrawing_keeps_the_running_game_and_only_the_entrants_token_undoes_it);
    tcase_add_test(tests, a_guest_who_withdrew_can_come_back);
    tcase_add_test(tests, a_swiss_is_paired_after_its_break_so_a_leaver_gets_no_bye);
    tcase_add_test(tests, a_swiss_is_seeded_by_rating_with_guests_last);
    tcase_add_test(tests, a_round_without_a_game_counts_ones_own_score_in_buchholz);
    tcase_add_test(tests, a_round_robin_counts_its_rounds_by_the_games_that_are_done);
    tcase_add_test(tests, one_who_lets_the_clock_run_out_holds_others_up_for_two_games_only);
    tcase_add_test(tests, a_start_time_that_passed_in_a_restart_waits_for_the_entrants);
    tcase_add_test(tests, no_rated_game_is_deleted_for_the_room_that_a_running_tournament_takes);
    tcase_add_test(tests, a_large_round_robin_is_stored_in_steps_and_goes_on_after_a_crash);
    tcase_add_test(tests, a_hint_that_a_tournament_interrupts_holds_no_one);
    tcase_add_test(tests, a_refused_second_entry_keeps_the_first_token);
}
