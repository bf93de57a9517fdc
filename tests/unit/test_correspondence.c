/* Games with days for each move. */
#include "tests/unit/talk.h"

/* Like rig_advance(), but for the last minute without the passes in between. */
static void skip_time(Millis span)
{
    const Millis leap = MAX(span - 60000, 0);

    rig->now.steady += leap;
    rig->now.wall += leap;
    rig_advance(rig, span - leap);
}

static void crash_for(Millis downtime)
{
    rig->now.wall += downtime;
    rig_crash(rig);
}

static Pair pair_by_link(const char *words)
{
    Pair pair = {arrive_from(1), .o = arrive_from(2)};

    ask(pair.x, "'type':'waiting'", "play %s", words);
    g_strlcpy(pair.id, last_field("game"), sizeof pair.id);
    g_strlcpy(pair.tokens[SIDE_X], last_field("token"), TOKEN_SIZE);
    ask(pair.o, "'event':'start'", "join %s", pair.id);
    g_strlcpy(pair.tokens[SIDE_O], last_field("token"), TOKEN_SIZE);
    skip(pair.x);
    return pair;
}

static RigClient *log_in(const char *key)
{
    RigClient *client = arrive_from(9);

    ask(client, "'type':'account'", "{'type':'login','key':'%s'}", key);
    return skip(client);
}

START_TEST(days_are_typed_in_several_ways_and_refused_where_they_do_not_fit)
{
    RigClient *client = arrive();

    ask(client, "'turn_ms':259200000,'deadline_ms':1209600000 invitation", "play 3D");
    ask(client, "'turn_ms':259200000", "play gomoku 3 days");
    ask(client, "'turn_ms':43200000", "play 12h");
    ask(client, "bad_request", "play 15d");
    ask(client, "not both", "play 3d 3+2");
    ask(client, "against a friend or a human", "play 3d computer");
    ask(client, "login_required", "play 3d human");
    ask(client, "a tournament cannot", "organize swiss 3d");
    ask(client, "login_required", "mine");
}

START_TEST(neither_downtime_nor_a_restart_changes_what_is_left_of_a_turn)
{
    const Pair pair = pair_by_link("3d");

    play_moves(&pair, "11 22");
    for (int day = 0; day < 2; day++) {
        skip_time(DAY_MS);
        crash_for((Millis)10 * DAY_MS);
    }
    RigClient *watcher = arrive();
    ask(watcher, "'status':'playing' 'deadline_ms':86400000", "watch %s", pair.id);
    skip_time(DAY_MS - 1);
    expect_nothing(watcher);
    rig_advance(rig, 1);
    expect(watcher, "'winner':'o','reason':'timeout'");
}

START_TEST(a_game_without_a_first_move_is_aborted_and_changes_no_rating)
{
    RigClient *ada = member_from(1, "ada");
    RigClient *bob = member_from(2, "bob");

    ask(ada, "'type':'waiting'", "play rated 1d");
    ask(bob, "'event':'start'", "play rated 1d");
    ask(skip(ada), "'ply':1", "2 2");
    skip_time(DAY_MS);
    expect(ada, "'winner':null,'reason':'aborted'");
    ask(ada, "'ratings':[]", "profile");
}

START_TEST(nor_does_an_opening_count_in_which_only_one_has_acted)
{
    const Pair pair = pair_by_link("gomoku swap2 1d");

    ask(pair.x, "'ply':1", "h8");
    skip_time(DAY_MS);
    expect(pair.x, "'reason':'aborted'");
}

START_TEST(offers_and_chat_wait_for_the_player_who_is_away)
{
    const Pair pair = pair_by_link("gomoku swap2 7d");

    drop(pair.o);
    ask(skip(pair.x), "'type':'chat'", "say 你好 \\ \"friend\"");
    ask(pair.x, "'kind':'draw'", "draw");
    ask(pair.x, "'type':'ok'", "leave");
    if (_i == 1)
        crash_for(DAY_MS);
    RigClient *back = arrive();
    ask(back, "'status':'playing' 'offer':{'kind':'draw','by':'x'}", "resume %s",
        pair.tokens[SIDE_O]);
    expect(back, "'type':'chat' 你好 friend");
    ask(back, "'offer':null", "decline");
    crash_for(0);
    ask(arrive(), "'offer':null", "resume %s", pair.tokens[SIDE_X]);
}

START_TEST(a_line_of_chat_is_seen_only_once_it_is_stored)
{
    const Pair pair = pair_by_link("3d");

    rig->slow_store = true;
    expect_nothing(send_line(pair.x, "say hello"));
    expect_nothing(pair.o);
    rig->slow_store = false;
    rig_answer_store(rig, 0);
    rig_run(rig);
    expect(pair.o, "'text':'hello'");
}

START_TEST(a_wait_stays_in_the_lobby_and_never_meets_its_own_account)
{
    RigClient *ada = member_from(1, "ada");
    g_autofree char *key = g_strdup(last_field("key"));

    ask(ada, "'type':'waiting'", "play human 3d second");
    g_autofree char *id = g_strdup(last_field("game"));
    ask(ada, "'type':'waiting'", "play human 3d");
    ask(ada, "your own game", "join %s", id);
    ask(ada, "'type':'ok'", "resign");
    crash_for(0);
    ask(arrive(), "login_required", "join %s", id);
    RigClient *bob = member_from(2, "bob");
    ada = log_in(key);
    ask(bob, "'status':'waiting' 'turn_ms':259200000", "list");
    ask(bob, "'type':'waiting'", "play human 3d second");
    ask(bob, "'event':'start' 'you':'x'", "play human 3d");
    ck_assert_str_eq(last_field("game"), id);
    ask(bob, "'ply':1", "2 2");
    expect(ada, "'type':'your_turn'");
    skip_time((Millis)14 * DAY_MS);
    ask(skip(bob), "'games':[]", "mine");
}

START_TEST(mine_lists_the_most_urgent_first_and_finds_a_guests_rematch)
{
    const Pair slow = pair_by_link("7d");
    const Pair theirs = pair_by_link("1d");
    const Pair again = pair_by_link("3d");
    ask(again.x, "resign", "resign");
    ask(again.x, "rematch", "rematch");
    ask(skip(again.o), "'event':'start'", "rematch");
    crash_for(0);
    RigClient *guest = arrive();
    ask(guest, "'type':'games'",
        "{'type':'mine','tokens':['%s','%s','%s','%s00000000000000000000000000000000',7]}",
        theirs.tokens[SIDE_O], slow.tokens[SIDE_X], again.tokens[SIDE_O], slow.id);
    send_line(guest, "{'type':'mine','tokens':['%s','%s','%s']}", theirs.tokens[SIDE_O],
              slow.tokens[SIDE_X], again.tokens[SIDE_O]);
    ck_assert(
        g_pattern_match_simple("*259200000*604800000*\"your_turn\":false*", guest->received->str));
    expect(guest,
           "'your_turn':true,'deadline_ms':259200000 'your_turn':true,'deadline_ms':604800000");
    ask(guest, "'games':[]", "{'type':'mine','tokens':['%s00000000000000000000000000000000']}",
        slow.id);
}

START_TEST(it_keeps_no_one_from_other_games_and_gives_away_only_its_own_position)
{
    RigClient *ada = member_from(1, "ada");
    RigClient *bob = member_from(2, "bob");

    ask(ada, "'type':'waiting'", "play to bob gomoku 3d from h8 h9 i8 i9 a1 b1");
    g_autofree char *id = g_strdup(last_field("game"));
    ask(ada, "has yet to answer", "play to bob 7d");
    ask(ada, "'type':'waiting'", "play to bob");
    ask(ada, "'type':'ok'", "leave");
    ask(skip(bob), "'event':'start'", "join %s", id);
    ask(skip(ada), "your running games", "analyze gomoku from h8 h9 i8 i9 a1 b1");
    ask(ada, "'type':'analysis'", "analyze gomoku from h8 i9");
    ask(bob, "'number':1", "puzzle 1");
    ask(ada, "'event':'resume'", "resume %s", id);
    ask(ada, "'type':'tournament'", "organize round-robin");
    g_autofree char *tournament = g_strdup(last_field("tournament"));
    g_autofree char *token = g_strdup(last_field("token"));
    send_line(ada, "enter %s", tournament);
    send_line(bob, "enter %s", tournament);
    send_line(ada, "begin %s %s", tournament, token);
    ask(skip(ada), "tournament", "state");
    ask(ada, "'status':'playing'", "peek %s", id);
}

START_TEST(each_bound_is_named_and_outlasts_a_restart)
{
    RigClient *ada = member_from(1, "ada");

    rig->policy.rate_limit = 0;
    talk_apply_policy();
    for (int i = 0; i < 10; i++)
        ask(ada, "'type':'waiting'", "play 1d");
    ask(ada, "an account has at most 10 correspondence games that wait", "play 1d");
    RigClient *guest = arrive_from(1);
    for (int i = 10; i < 50; i++)
        ask(guest, "'type':'waiting'", "play 1d");
    crash_for(0);
    ask(arrive_from(1), "an address has at most 50 correspondence games that wait", "play 1d");
    ask(arrive_from(1), "'type':'waiting'", "play friend");
    rig->policy.max_games = 100;
    talk_apply_policy();
    ask(arrive_from(2), "at most 50 correspondence games", "play 1d");
    ask(arrive_from(2), "'status':'playing'", "play computer");
    skip_time((Millis)14 * DAY_MS);
    ask(arrive_from(1), "'type':'waiting'", "play 1d");
}

START_TEST(deleting_an_account_ends_its_sleeping_games)
{
    RigClient *ada = member_from(1, "ada");
    RigClient *guest = arrive();

    ask(ada, "'type':'waiting'", "play 3d gomoku from h8");
    g_autofree char *id = g_strdup(last_field("game"));
    ask(guest, "'event':'start'", "join %s", id);
    drop(guest);
    ask(skip(ada), "'type':'waiting'", "play 3d gomoku from h8 h9");
    ask(ada, "'type':'ok'", "leave");
    ask(ada, "'type':'ok'", "unregister secret-words");
    crash_for(0);
    ask(arrive(), "'moves':[[8,8]] 'winner':'o','reason':'resign'", "record %s", id);
}

void add_correspondence_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, talk_set_up, talk_tear_down);
    tcase_add_loop_test(tests, offers_and_chat_wait_for_the_player_who_is_away, 0, 2);
    tcase_add_test(tests, days_are_typed_in_several_ways_and_refused_where_they_do_not_fit);
    tcase_add_test(tests, neither_downtime_nor_a_restart_changes_what_is_left_of_a_turn);
    tcase_add_test(tests, a_game_without_a_first_move_is_aborted_and_changes_no_rating);
    tcase_add_test(tests, a_line_of_chat_is_seen_only_once_it_is_stored);
    tcase_add_test(tests, a_wait_stays_in_the_lobby_and_never_meets_its_own_account);
    tcase_add_test(tests, mine_lists_the_most_urgent_first_and_finds_a_guests_rematch);
    tcase_add_test(tests, it_keeps_no_one_from_other_games_and_gives_away_only_its_own_position);
    tcase_add_test(tests, each_bound_is_named_and_outlasts_a_restart);
    tcase_add_test(tests, deleting_an_account_ends_its_sleeping_games);
    tcase_add_test(tests, nor_does_an_opening_count_in_which_only_one_has_acted);
}
