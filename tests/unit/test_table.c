/* Invitations, the lobby, watchers, offers and chat. */
#include <string.h>

#include "tests/unit/talk.h"

START_TEST(an_invitation_survives_a_crash_and_seats_one_guest)
{
    ask(arrive(), "'fill_ms':null 'invitation':true", "play friend second");
    g_autofree char *line = g_strdup_printf("JOIN %s\n", last_field("game"));
    g_autofree char *shouted = g_ascii_strup(line, -1);

    rig_crash(rig);
    RigClient *guests[] = {arrive(), arrive()};
    ask(guests[0], "'games':[]", "list");
    for (size_t i = 0; i < G_N_ELEMENTS(guests); i++)
        rig_send(guests[i], shouted, strlen(shouted));
    rig_run(rig);
    expect(guests[0], "'you':'x' 'connected':false");
    expect(guests[1], "game_full");
}

START_TEST(a_page_goes_on_where_the_last_ended_even_if_that_game_is_gone)
{
    RigClient *players[LIST_PAGE + 2];
    char ids[LIST_PAGE + 2][GAME_ID_SIZE];
    RigClient *browser = arrive();

    for (int i = 0; i < LIST_PAGE + 2; i++) {
        ask(players[i] = arrive(), "'event':'start'", "play computer @Class");
        g_strlcpy(ids[i], last_field("game"), GAME_ID_SIZE);
    }
    ask(browser, "'games':[] 'next':null", "list");
    ask(browser, ids[0], "list @CLASS");
    ck_assert_str_eq(last_field("next"), ids[LIST_PAGE - 1]);
    send_line(players[0], "leave");
    send_line(players[LIST_PAGE - 1], "leave");
    g_autofree char *pattern = g_strdup_printf("%s %s !%s 'next':null", ids[LIST_PAGE],
                                               ids[LIST_PAGE + 1], ids[LIST_PAGE - 2]);
    ask(browser, pattern, "list %s @class", ids[LIST_PAGE - 1]);
}

START_TEST(a_watcher_sees_all_and_changes_nothing)
{
    const Pair pair = pair_up("friend");
    RigClient *watcher = arrive();
    RigClient *other = arrive();

    ask(watcher, "'you':null !token", "watch %s", pair.id);
    ask(other, "'you':null", "watch %s", pair.id);
    ask(watcher, "not_allowed", "1 1");
    ask(watcher, "not_allowed", "resign");
    ask(watcher, "'seat':null", "say go left");
    expect(other, "'text':'go left'");
    drop(other);
    expect_nothing(pair.x);
    ask(pair.x, "'event':'offer'", "draw");
    expect(watcher, "'offer':{'kind':'draw','by':'x'}");
    expect_only(pair.o, "offer");
    ask(pair.o, "'winner':null,'reason':'agreed' 'offer':null", "draw");
    skip(pair.x);
    expect_only(watcher, "end");
    ask(watcher, "chat", "say well played");
    expect(pair.x, "chat");
}

START_TEST(an_offer_is_made_once_and_declined_by_a_move)
{
    const Pair pair = pair_up("human");

    ask(pair.x, "'event':'offer'", "draw");
    skip(pair.o);
    ask(pair.x, "'event':'look'", "draw");
    expect_nothing(pair.o);
    ask(pair.x, "'kind':'draw'", "1 1");
    expect_only(pair.o, "move");
    ask(pair.o, "'offer':null", "2 2");
    ask(pair.o, "no_offer", "decline");
    ask(pair.o, "not_allowed", "rematch");
    ask(pair.o, "'by':'o'", "draw");
    expect_only(pair.x, "move offer");
    ask(pair.x, "'event':'offer' 'offer':null", "decline");
    ask(pair.x, "'status':'playing' 'by':'x'", "draw");
}

START_TEST(tokens_and_watchers_follow_a_series_of_rematches)
{
    const Pair pair = pair_up("human");
    RigClient *watcher = arrive();

    send_line(watcher, "watch %s", pair.id);
    for (int game = 0; game < 3; game++) {
        send_line(pair.x, "resign\nrematch");
        skip(watcher);
        expect_only(pair.o, "end offer");
        ask(pair.o, game % 2 == 0 ? "'event':'start' 'you':'x' !token" : "'you':'o'", "rematch");
        expect(watcher, "'event':'start'");
    }
    g_autofree char *latest = g_strdup(last_field("game"));
    rig_crash(rig);
    ask(arrive(), "'you':'o' 'status':'playing'", "resume %s", pair.tokens[SIDE_X]);
    ck_assert_str_eq(last_field("game"), latest);
}

START_TEST(an_offer_lapses_when_a_player_leaves)
{
    const Pair pair = pair_up("human");

    play_moves(&pair, X_WINS);
    expect_only(pair.x, "move");
    ask(pair.x, "'kind':'rematch'", "rematch");
    expect_only(pair.o, "move offer");
    ask(pair.o, "'type':'ok'", "leave");
    expect(pair.x, "'event':'player' 'offer':null 'connected':false");
    ask(pair.x, "not_allowed", "rematch");
}

START_TEST(the_computer_declines_a_draw_and_accepts_a_rematch)
{
    RigClient *client = arrive();

    ask(client, "'event':'start'", "play computer");
    ask(client, "'status':'playing' 'offer':null", "draw");
    ask(client, "'status':'over'", "resign");
    ask(client, "'you':'o' 'ply':0", "rematch");
    expect(client, "'ply':1");
}

START_TEST(a_rematch_keeps_the_room_the_clock_and_the_wishes)
{
    const Pair pair = pair_up("any easy 4x4 5+3 @club");

    send_line(pair.x, "resign\nrematch");
    expect_only(pair.o, "end offer");
    ask(pair.o, "'rows':4 'x':300000,'o':300000,'increment_ms':3000", "rematch");
    ask(arrive(), "'status':'playing'", "list @club");
    drop(pair.o);
    skip(pair.x);
    rig_advance(rig, 60000);
    expect(pair.x, "'status':'playing' 'computer':'easy'");
}

START_TEST(a_rematch_between_friends_stays_unlisted)
{
    const Pair pair = pair_up("friend");

    send_line(pair.x, "resign\nrematch");
    expect_only(pair.o, "end offer");
    ask(pair.o, "'event':'start'", "rematch");
    ask(arrive(), "'games':[]", "list");
}

START_TEST(a_token_leads_to_a_rematch_that_is_not_stored_yet)
{
    static const char rematch[] = "rematch\n";
    const Pair pair = pair_up("human");
    RigClient *back = arrive();

    send_line(pair.x, "resign\nrematch");
    rig_send(pair.o, rematch, strlen(rematch));
    ask(back, "'status':'playing' 'you':'o'", "resume %s", pair.tokens[SIDE_X]);
}

START_TEST(a_rooms_name_does_not_pass_for_a_cursor)
{
    ask(arrive(), "bad_request @name", "list teachers");
}

START_TEST(line_separators_are_escaped_in_json)
{
    const RigClient *speaker = send_line(pair_up("human").x, "say a\u2028b\u2029c…");

    ck_assert_ptr_nonnull(strstr(speaker->received->str, "a\\u2028b\\u2029c…"));
}

START_TEST(a_crowd_is_served_after_the_players_and_misses_nothing)
{
    enum { CROWD = 100 };
    const Pair pair = pair_up("human");
    RigClient *crowd[CROWD];

    for (int i = 0; i < CROWD; i++)
        ask(crowd[i] = arrive(), "'event':'look'", "watch %s", pair.id);
    rig_send(pair.x, "1 1\nsay hi\nresign\nrematch\n", strlen("1 1\nsay hi\nresign\nrematch\n"));
    rig_pass(rig);
    expect_only(pair.o, "move chat end offer");
    expect_nothing(crowd[CROWD - 1]);
    rig_send(pair.o, "rematch\n", strlen("rematch\n"));
    rig_send(crowd[CROWD - 1], "ping\n", strlen("ping\n"));
    drop(crowd[CROWD / 2]);
    for (int i = 0; i < CROWD - 1; i++)
        if (i != CROWD / 2)
            expect_only(crowd[i], "move chat end offer start");
    expect_only(crowd[CROWD - 1], "move chat end offer start pong");
}

START_TEST(a_crowd_gets_a_burst_whole_or_else_its_newest_messages)
{
    const Pair pair = pair_up("human");
    RigClient *crowd[300];
    const int talkers = _i ? 299 : 40;

    for (int i = 0; i < 300; i++)
        ask(crowd[i] = arrive(), "'event':'look'", "watch %s", pair.id);
    for (int i = 1; i <= talkers; i++)
        rig_send(crowd[i], "say gg\n", strlen("say gg\n"));
    send_line(pair.x, "resign");
    for (int i = 0; i < MIN(talkers, 255); i++)
        expect(crowd[0], "'text':'gg'");
    expect_only(crowd[0], "end");
}

void add_table_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, talk_set_up, talk_tear_down);
    tcase_add_test(tests, an_invitation_survives_a_crash_and_seats_one_guest);
    tcase_add_test(tests, a_page_goes_on_where_the_last_ended_even_if_that_game_is_gone);
    tcase_add_test(tests, a_watcher_sees_all_and_changes_nothing);
    tcase_add_test(tests, an_offer_is_made_once_and_declined_by_a_move);
    tcase_add_test(tests, tokens_and_watchers_follow_a_series_of_rematches);
    tcase_add_test(tests, an_offer_lapses_when_a_player_leaves);
    tcase_add_test(tests, the_computer_declines_a_draw_and_accepts_a_rematch);
    tcase_add_test(tests, a_rematch_keeps_the_room_the_clock_and_the_wishes);
    tcase_add_test(tests, a_rematch_between_friends_stays_unlisted);
    tcase_add_test(tests, a_token_leads_to_a_rematch_that_is_not_stored_yet);
    tcase_add_test(tests, a_rooms_name_does_not_pass_for_a_cursor);
    tcase_add_test(tests, line_separators_are_escaped_in_json);
    tcase_add_test(tests, a_crowd_is_served_after_the_players_and_misses_nothing);
    tcase_add_loop_test(tests, a_crowd_gets_a_burst_whole_or_else_its_newest_messages, 0, 2);
}
