/* Everything that happens because time goes by, to the millisecond. */
#include "tests/unit/talk.h"

static void expect_silence_for(RigClient *client, Millis span)
{
    skip(client);
    rig_advance(rig, span - 1);
    expect_nothing(client);
    rig_advance(rig, 1);
}

START_TEST(the_computer_fills_an_empty_seat)
{
    RigClient *client = arrive();

    ask(client, "'fill_ms':5000", "play any easy");
    expect_silence_for(client, 5000);
    expect(client, "'event':'start' 'you':'x' 'computer':'easy' token");
}

START_TEST(a_player_who_stays_away_loses)
{
    const Pair pair = pair_up(_i == 0 ? "human" : "friend");

    play_moves(&pair, "11 22");
    drop(pair.o);
    rig->policy.turn_timeout = 0;
    talk_apply_policy();
    expect_silence_for(pair.x, _i == 0 ? 60000 : 900000);
    expect(pair.x, "'event':'end' 'winner':'x','reason':'abandoned'");
    ask(arrive(), "'event':'resume' abandoned", "resume %s", pair.tokens[SIDE_O]);
}

START_TEST(the_computer_takes_over_for_one_who_asked_for_any)
{
    const Pair pair = pair_up("any");

    drop(pair.x);
    expect(pair.o, "'event':'player' 'connected':false 'deadline_ms':60000");
    expect_silence_for(pair.o, 60000);
    expect(pair.o, "'name':'guest','computer':'random','connected':true,'replaced_at':0");
    expect(pair.o, "'ply':1");
    rig_crash(rig);
    ask(arrive(), "seat_lost", "resume %s", pair.tokens[SIDE_X]);
}

START_TEST(coming_back_cancels_the_grace)
{
    const Pair pair = pair_up("human");

    drop(pair.x);
    rig_advance(rig, 59999);
    skip(pair.o);
    ask(arrive(), "'event':'resume'", "resume %s", pair.tokens[SIDE_X]);
    expect(pair.o, "'event':'player' !'connected':false !token");
    expect_silence_for(pair.o, 600000 - 59999);
    expect(pair.o, "'winner':'o','reason':'timeout'");
}

START_TEST(an_unattended_game_is_aborted_and_an_invitation_forgotten)
{
    const Pair pair = pair_up("human");
    RigClient *host = arrive();

    ask(host, "'type':'waiting'", "play friend");
    g_autofree char *invitation = g_strdup(last_field("game"));
    drop(host);
    drop(pair.x);
    drop(pair.o);
    rig_advance(rig, 900000);
    ck_assert(rig_is_empty(rig));
    rig_crash(rig);
    ask(arrive(), "'winner':null,'reason':'aborted' 'ended':'2027-01-15T08:15:00Z'", "record %s",
        pair.id);
    ask(arrive(), "not_found", "join %s", invitation);
}

START_TEST(a_clock_runs_while_its_player_is_away)
{
    const Pair pair = pair_up("human 1+2");

    rig_advance(rig, 10000);
    ask(pair.x, "'x':52000,'o':60000", "2 2");
    drop(pair.o);
    rig_advance(rig, 30000);
    ask(arrive(), "'x':52000,'o':30000", "resume %s", pair.tokens[SIDE_O]);
    expect_silence_for(pair.x, 30000);
    expect(pair.x, "'o':0 'winner':'x','reason':'timeout'");
}

START_TEST(downtime_is_not_charged)
{
    const Pair pair = pair_up("human 1+0");
    RigClient *back = NULL;

    rig_advance(rig, 7000);
    play_moves(&pair, "22");
    rig_advance(rig, 20000);
    rig_crash(rig);
    rig_advance(rig, 500000);
    ask(back = arrive(), "'x':53000,'o':60000", "resume %s", pair.tokens[SIDE_X]);
    rig_advance(rig, 1000);
    ask(back, "'x':53000,'o':59000", "board");
}

START_TEST(a_clock_waits_until_both_have_been_there)
{
    RigClient *host = arrive();
    RigClient *guest = arrive();

    ask(host, "'type':'waiting'", "play friend 1+0");
    g_autofree char *token = g_strdup(last_field("token"));
    g_autofree char *id = g_strdup(last_field("game"));
    drop(host);
    ask(guest, "'clock_stopped':true", "join %s", id);
    rig_advance(rig, 100000);
    ask(arrive(), "'x':60000 !clock_stopped", "resume %s", token);
    expect_silence_for(guest, 60000);
    expect(guest, "timeout");
}

START_TEST(a_peer_that_drips_bytes_is_idle_and_a_player_is_not)
{
    RigClient *dripper = arrive();
    RigClient *player = arrive();

    ask(player, "'event':'start'", "play computer");
    rig_advance(rig, 899999);
    rig_send(dripper, "p", 1);
    expect_silence_for(dripper, 1);
    expect(dripper, "'reason':'idle'");
    rig_advance(rig, 86400000 + 450000);
    ask(player, "'status':'over'", "resign");
    expect_silence_for(player, 900000);
    expect(player, "'reason':'idle'");
}

START_TEST(the_grace_ends_as_the_one_who_stayed_has_asked)
{
    RigClient *players[] = {arrive(), arrive()};

    send_line(players[0], "play any easy");
    send_line(players[1], "play human hard");
    drop(players[1 - _i]);
    expect_silence_for(players[_i], 60000);
    expect(players[_i], _i == 0 ? "'status':'playing' 'computer':'easy'" : "'reason':'abandoned'");
}

START_TEST(the_turn_timeout_stands_while_the_opponent_is_away)
{
    const Pair pair = pair_up("friend");

    drop(pair.o);
    expect_silence_for(pair.x, 900000);
    expect(pair.x, "'winner':'x','reason':'abandoned'");
}

/* Each of its moves takes all the time that it was given, and 3 ms more. */
START_TEST(the_hard_computer_gets_through_the_longest_game_in_time)
{
    RigClient *client = arrive();

    ask(client, "'event':'start'", "play hard 25x25x25 %s 0.2+0", _i ? "misere" : "freestyle");
    for (int i = 0; i < CELLS_MAX; i++) {
        const int cell = i * 7 % CELLS_MAX;
        send_line(skip(client), "%d %d", cell / BOARD_SIZE_MAX + 1, cell % BOARD_SIZE_MAX + 1);
        if (rig->searches->len > 0)
            rig_advance(rig, g_array_index(rig->searches, RigSearch, 0).budget + 3);
        if (rig->searches->len > 0)
            rig_finish_search(rig, 0);
        rig_run(rig);
    }
    ask(skip(client), "'ply':625 'reason':'full'", "state");
}

START_TEST(a_friend_who_is_away_on_their_turn_has_the_whole_grace)
{
    const Pair pair = pair_up("friend");

    drop(pair.x);
    expect(pair.o, "'deadline_ms':900000");
    expect_silence_for(pair.o, 900000);
    expect(pair.o, "'winner':'o','reason':'abandoned'");
}

START_TEST(the_wait_for_a_search_thread_is_on_no_ones_clock)
{
    RigClient *client = arrive();

    ask(client, "'event':'start'", "play hard 0.05+0 %s", _i ? "second" : "first");
    if (!_i)
        send_line(client, "hint");
    rig_advance(rig, 5000);
    hub_job_done(rig->hub,
                 &(JobResult){g_array_index(rig->searches, RigSearch, 0).ticket, .waited = 4900});
    rig_run(rig);
    expect_only(client, _i ? "move" : "hint");
    ask(client, "'status':'playing' 'x':2900", "board");
}

void add_time_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, talk_set_up, talk_tear_down);
    tcase_add_test(tests, the_computer_fills_an_empty_seat);
    tcase_add_loop_test(tests, a_player_who_stays_away_loses, 0, 2);
    tcase_add_test(tests, the_computer_takes_over_for_one_who_asked_for_any);
    tcase_add_test(tests, coming_back_cancels_the_grace);
    tcase_add_test(tests, an_unattended_game_is_aborted_and_an_invitation_forgotten);
    tcase_add_test(tests, a_clock_runs_while_its_player_is_away);
    tcase_add_test(tests, downtime_is_not_charged);
    tcase_add_test(tests, a_clock_waits_until_both_have_been_there);
    tcase_add_test(tests, a_peer_that_drips_bytes_is_idle_and_a_player_is_not);
    tcase_add_test(tests, the_turn_timeout_stands_while_the_opponent_is_away);
    tcase_add_loop_test(tests, the_grace_ends_as_the_one_who_stayed_has_asked, 0, 2);
    tcase_add_loop_test(tests, the_hard_computer_gets_through_the_longest_game_in_time, 0, 2);
    tcase_add_test(tests, a_friend_who_is_away_on_their_turn_has_the_whole_grace);
    tcase_add_loop_test(tests, the_wait_for_a_search_thread_is_on_no_ones_clock, 0, 2);
}
