#include "server/store/sqlite/sql.h"
#include "tests/unit/talk.h"

static RigClient *member(const char *name)
{
    return member_from(0, name);
}

static Pair pair_rated(RigClient *x, RigClient *o)
{
    ask(skip(x), "'type':'waiting'", "play rated");
    ask(skip(o), "'event':'start' 'rated':true", "play rated");
    return (Pair){.x = x, .o = o};
}

START_TEST(a_name_that_only_looks_different_is_taken)
{
    static const char *const names[] = {"Peach", "PEACH", "ｐｅａｃｈ",
                                        "реасh", "guest", "Cоmputer"};

    member("peach");
    ask(arrive(), "'code':'name_taken'", "register %s secret-words", names[_i]);
}

START_TEST(a_name_in_a_script_that_looks_latin_is_taken)
{
    member("ada");
    ask(arrive(), "'code':'name_taken'", "register ꓮꓓꓮ secret-words");
    ask(arrive(), "'code':'name_taken'", "register ᎪᎠᎪ secret-words");
}

START_TEST(one_address_cannot_block_the_challenges_to_a_person)
{
    member("ada");
    for (int i = 0; i < 10; i++) {
        RigClient *client = member_from(1, (char[]){'b', 'o', 't', (char)('a' + i), 0});

        ask(client, i < 8 ? "'type':'waiting'" : "'code':'not_allowed'",
            "{'type':'play','opponent':'friend','to':'ada'}");
        if (i % 2 == 0)
            drop(client);
    }
    ask(member_from(2, "friend"), "'type':'waiting'",
        "{'type':'play','opponent':'friend','to':'ada'}");
}

START_TEST(a_guest_is_never_an_account)
{
    RigClient *guest = arrive();

    member("ada");
    ask(guest, "'type':'ok'", "name ada");
    ask(guest, "'code':'login_required'", "play rated");
    ask(guest, "'name':'ada' !account", "play computer");
}

START_TEST(a_rating_changes_once_with_the_result_through_a_crash)
{
    const Pair pair = pair_rated(member("ada"), member("bob"));

    play_moves(&pair, X_WINS);
    expect(pair.x, "'rating_change':{'x':162,'o':-162}");
    rig_crash(rig);
    ask(arrive(), "'rating':1662,'games':1,'wins':1 'trail':[1500,1662]", "profile ADA");
    ask(arrive(), "'name':'bob','rating':1338,'provisional':true", "top");
}

START_TEST(a_result_that_was_not_stored_changes_no_rating)
{
    const Pair pair = pair_rated(member("ada"), member("bob"));
    RigClient *device = NULL;

    play_moves(&pair, "11 21 12 22");
    expect(pair.x, "'ply':4");
    g_autofree char *id = g_strdup(last_field("game"));
    rig->writes_fail = true;
    send_line(pair.x, "1 3");
    rig->writes_fail = false;
    rig_crash(rig);
    ask(device = arrive(), "'type':'account'", "login ada secret-words");
    ask(device, "'ratings':[]", "profile");
    ask(device, "'you':'x' 'ply':4", "resume %s", id);
    ask(device, "'rating_change':{'x':162,'o':-162}", "1 3");
}

START_TEST(a_game_that_ends_before_both_have_moved_is_not_rated)
{
    const Pair pair = pair_rated(member("ada"), member("bob"));

    play_moves(&pair, "11");
    ask(skip(pair.o), "'reason':'resign'", "resign");
    ask(arrive(), "'players':[]", "top");
}

START_TEST(a_rated_wait_takes_a_wider_gap_as_it_grows)
{
    const Pair pair = pair_rated(member("ada"), member("bob"));

    play_moves(&pair, X_WINS);
    ask(skip(pair.x), "'type':'waiting'", "play rated");
    ask(skip(pair.o), "'type':'waiting'", "play rated");
    ask(arrive(), "'type':'waiting'", "play human");
    rig_advance(rig, 1000);
    expect_nothing(pair.x);
    rig_advance(rig, 4000);
    expect(pair.x, "'event':'start' 'name':'bob','rating':1338");
}

START_TEST(only_the_one_who_is_challenged_may_join_or_decline)
{
    RigClient *ada = member("ada");
    RigClient *bob = member("bob");

    ask(ada, "'type':'waiting'", "play to bob");
    expect(bob, "'type':'challenge','from':'ada'");
    g_autofree char *id = g_strdup(last_field("game"));
    ask(member("eve"), "'type':'error'", "join %s", id);
    ask(member("mallory"), "'type':'error'", "decline %s", id);
    ask(bob, _i ? "'event':'start'" : "'type':'ok'", "%s %s", _i ? "join" : "decline", id);
    expect(ada, _i ? "'event':'start'" : "'type':'challenge_over'");
}

START_TEST(guessing_is_slowed_and_locks_no_one_out)
{
    member("ada");
    g_autofree char *key = g_strdup(last_field("key"));
    RigClient *guesser = arrive_from(1);

    for (int i = 0; i < 10; i++)
        ask(guesser, "'code':'bad_login'", "login %s guess-%d", i % 2 ? "ada" : "nobody", i);
    ask(guesser, "'code':'rate_limited'", "login ada secret-words");
    ask(arrive_from(1), "'type':'account'", "login %s", key);
    ask(arrive_from(2), "'type':'account'", "login ada secret-words");
}

START_TEST(an_address_has_one_password_checked_at_a_time_and_games_go_on)
{
    const Pair pair = pair_up("human");

    rig->slow_jobs = true;
    for (int i = 0; i < 20; i++)
        expect_nothing(send_line(arrive_from(1), "login nobody secret-words"));
    send_line(arrive_from(2), "login nobody secret-words");
    ck_assert_uint_eq(rig->jobs.length, 2);
    play_moves(&pair, X_WINS);
}

START_TEST(a_password_needs_tls_and_registration_has_bounds)
{
    rig->plain = true;
    ask(arrive_from(1), "'code':'not_allowed' TLS", "register ada secret-words");
    rig->plain = false;
    for (int i = 0; i <= 50; i++)
        ask(arrive_from(1), i < 50 ? "'type':'account'" : "'code':'rate_limited'",
            "register n%d secret-words", i);
    rig->policy.no_register = true;
    talk_apply_policy();
    ask(arrive(), "'code':'not_allowed'", "register ada secret-words");
}

START_TEST(a_new_password_ends_the_other_keys)
{
    RigClient *first = member("ada");
    g_autofree char *key = g_strdup(last_field("key"));
    RigClient *second = arrive();

    ask(second, "'type':'account'", "login %s", key);
    ask(second, "'type':'account'", "password secret-words other-words");
    expect(first, "'type':'bye','reason':'logged_out'");
    rig_crash(rig);
    ask(arrive(), "'code':'bad_login'", "login %s", key);
    ask(arrive(), "'type':'account'", "login ada ｏｔｈｅｒ-words");
}

START_TEST(a_deleted_account_leaves_its_games_without_its_name)
{
    const Pair pair = pair_rated(member("ada"), member("bob"));

    play_moves(&pair, X_WINS);
    ask(skip(pair.x), "'type':'ok'", "unregister secret-words");
    rig_crash(rig);
    ask(member("ada"), "'ratings':[]", "profile");
    ask(arrive(), "anonymous bob !ada", "history of bob");
}

START_TEST(pruning_harms_no_rating)
{
    const Pair pair = pair_rated(member("ada"), member("bob"));

    play_moves(&pair, X_WINS);
    prune_all();
    ask(arrive(), "'games':[]", "history of ada");
    ask(arrive(), "'rating':1662", "profile ada");
}

START_TEST(wrong_passwords_from_a_trusted_address_hold_up_that_account_alone)
{
    drop(member_from(0, "bob"));
    ask(arrive(), "'type':'account'", "register ada secret-words");
    g_autofree char *key = g_strdup(last_field("key"));

    for (int i = 0; i <= 10; i++)
        ask(arrive(), i < 10 ? "'code':'bad_login'" : "'code':'rate_limited'",
            "login Ada wrong-%d-word", i);
    ask(arrive(), "'type':'account'", "login bob secret-words");
    ask(arrive(), "'type':'account'", "login %s", key);
    ask(arrive_from(1), "'type':'account'", "login ada secret-words");
    rig_advance(rig, 6000);
    ask(arrive(), "'type':'account'", "login ada secret-words");
}

START_TEST(challenges_are_counted_through_a_restart_and_stopped_by_mute)
{
    RigClient *target = member_from(0, "target");

    ask(target, "'type':'ok'", "mute");
    ask(member_from(2, "pest"), "'type':'waiting'", "play friend to target");
    expect_nothing(target);
    for (int i = 0; i <= 8; i++) {
        g_autofree char *name = g_strdup_printf("pest%d", i);

        rig_advance(rig, 1000);
        RigClient *pest = member_from(0, name);
        g_autofree char *key = g_strdup(last_field("key"));
        drop(pest);
        ask(pest = arrive_from(1), "'type':'account'", "login %s", key);
        ask(pest, i < 8 ? "'type':'waiting'" : "'code':'not_allowed'", "play friend to target");
        rig_crash(rig);
    }
}

START_TEST(established_players_head_the_top_list)
{
    drop(member_from(0, "fresh"));
    drop(member_from(0, "known"));
    ck_assert(sql_execute(rig->db,
                          "INSERT INTO ratings SELECT serial, 3, 3, 3, 'freestyle', 'free', "
                          "iif(name = 'fresh', 2060, 1600), iif(name = 'fresh', 200, 60), 0.06, "
                          "registered_ms, 30, 0, 0, x'' FROM accounts"));
    rig_crash(rig);
    RigClient *reader = send_line(arrive(), "top");
    ck_assert(strstr(reader->received->str, "known") < strstr(reader->received->str, "fresh"));
    expect(reader, "'name':'known','provisional':false 'name':'fresh','provisional':true");
}

void add_accounts_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, talk_set_up, talk_tear_down);
    tcase_add_loop_test(tests, a_name_that_only_looks_different_is_taken, 0, 6);
    tcase_add_loop_test(tests, only_the_one_who_is_challenged_may_join_or_decline, 0, 2);
    tcase_add_test(tests, a_name_in_a_script_that_looks_latin_is_taken);
    tcase_add_test(tests, one_address_cannot_block_the_challenges_to_a_person);
    tcase_add_test(tests, a_guest_is_never_an_account);
    tcase_add_test(tests, a_rating_changes_once_with_the_result_through_a_crash);
    tcase_add_test(tests, a_result_that_was_not_stored_changes_no_rating);
    tcase_add_test(tests, a_game_that_ends_before_both_have_moved_is_not_rated);
    tcase_add_test(tests, a_rated_wait_takes_a_wider_gap_as_it_grows);
    tcase_add_test(tests, guessing_is_slowed_and_locks_no_one_out);
    tcase_add_test(tests, an_address_has_one_password_checked_at_a_time_and_games_go_on);
    tcase_add_test(tests, a_password_needs_tls_and_registration_has_bounds);
    tcase_add_test(tests, a_new_password_ends_the_other_keys);
    tcase_add_test(tests, a_deleted_account_leaves_its_games_without_its_name);
    tcase_add_test(tests, pruning_harms_no_rating);
    tcase_add_test(tests, wrong_passwords_from_a_trusted_address_hold_up_that_account_alone);
    tcase_add_test(tests, challenges_are_counted_through_a_restart_and_stopped_by_mute);
    tcase_add_test(tests, established_players_head_the_top_list);
}
