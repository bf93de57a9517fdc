#include <string.h>

#include "server/core/peers/peer.h"
#include "server/edge/origins.h"
#include "server/store/events.h"
#include "server/store/sqlite/formats.h"
#include "server/store/sqlite/rows.h"
#include "server/store/sqlite/sql.h"
#include "tests/unit/talk.h"

static int64_t count_rows(const char *from)
{
    g_autofree char *sql = g_strconcat("SELECT count(*) FROM ", from, NULL);
    int64_t count = 0;

    ck_assert(sql_query_number(rig->db, sql, &count));
    return count;
}

static void tidy(Retention retention)
{
    while (store_maintain(rig->store, &retention, rig->now.wall) == MAINTENANCE_MORE)
        continue;
}

static void finish_games(int count)
{
    RigClient *client = arrive();

    for (int i = 0; i < count; i++)
        ask(skip(client), "'event':'start'", "play computer 9x9\n5 5\nresign");
    drop(client);
}

START_TEST(the_moves_of_ended_games_are_swept_and_live_ones_stay)
{
    const Pair pair = pair_up("human");

    tidy((Retention){0});
    play_moves(&pair, "11 22 33");
    finish_games(2500);
    tidy((Retention){0});
    ck_assert_int_eq(count_rows("live_events"), 1);
    play_moves(&(Pair){.x = pair.o, .o = pair.x}, "12");
    rig_crash(rig);
    ask(arrive(), "'moves':[[1,1],[2,2],[3,3],[1,2]] 'ended':null", "record %s", pair.id);
    ck_assert_int_eq(hub_stats(rig->hub)->games[STATUS_OVER], 0);
}

START_TEST(old_games_are_deleted_in_steps_and_live_ones_never)
{
    ask(arrive(), "'event':'start'", "play computer");
    finish_games(600);
    rig_advance(rig, 1000);
    finish_games(1000);
    tidy((Retention){0});
    ck_assert(store_maintain(rig->store, &(Retention){.age_max = 500}, rig->now.wall));
    ck_assert_int_gt(count_rows("games"), 1001);
    tidy((Retention){.age_max = 500});
    ck_assert_int_eq(count_rows("games"), 1001);
    tidy((Retention){.bytes_max = 200000});
    ck_assert(count_rows("games") > 100 && count_rows("games") < 900);
    tidy((Retention){.bytes_max = 1});
    ck_assert_int_eq(count_rows("games WHERE status = 'playing'"), 1);
}

START_TEST(old_games_go_before_any_is_deleted_for_room)
{
    RigClient *client = arrive();

    ask(client, "'event':'start'", "play computer 15x15");
    ck_assert(strstr(send_line(client, "resign")->received->str, "resign"));
    ck_assert(sql_execute(rig->db, "UPDATE games SET worth = 2 WHERE ended_ms IS NOT NULL"));
    rig_advance(rig, 1000);
    finish_games(3);
    ck_assert(store_maintain(rig->store, &(Retention){500, 1}, rig->now.wall));
    while (count_rows("games") == 4)
        store_maintain(rig->store, &(Retention){500, 1}, rig->now.wall);
    ck_assert_int_eq(count_rows("games WHERE worth = 2"), 0);
}

START_TEST(an_id_is_not_used_again_after_a_crash)
{
    ask(arrive(), "'type':'waiting'", "play human");
    g_autofree char *unstored = g_strdup(last_field("game"));

    rig_crash(rig);
    ask(arrive(), "'type':'waiting'", "play human");
    ck_assert_str_ne(last_field("game"), unstored);
}

/* The dump's comments hold the conversation that its games must still allow: "-- > " is sent by a
 * new client, each "-- + " by the same, and each "-- < " is a pattern for its next line. */
START_TEST(a_store_of_each_format_opens_whole)
{
    const Policy policy = rig_policy();
    g_autofree char *dump = NULL;
    RigClient *client = NULL;
    int checked = 0;

    g_autofree char *path = g_strdup_printf("%s/format-%d.sql", TEST_DATA, _i);
    ck_assert(g_file_get_contents(path, &dump, NULL, NULL));
    rig_free(rig);
    rig = rig_new(&policy, dump);
    g_auto(GStrv) lines = g_strsplit(dump, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, "-- > ")) {
            send_line(client = arrive_from(_i > 1), "%s", *line + strlen("-- > "));
        } else if (g_str_has_prefix(*line, "-- + ")) {
            send_line(skip(client), "%s", *line + strlen("-- + "));
        } else if (g_str_has_prefix(*line, "-- < ")) {
            expect(client, *line + strlen("-- < "));
            checked++;
        }
    }
    ck_assert_int_ge(checked, count_rows("games"));
}

START_TEST(no_record_is_deleted_for_room_that_a_sweep_can_make)
{
    int64_t size = 0;

    tidy((Retention){0});
    finish_games(1000);
    ck_assert(sql_query_number(
        rig->db, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size", &size));
    tidy((Retention){.bytes_max = size - 1});
    ck_assert_int_eq(count_rows("games"), 1000);
    ck_assert_int_eq(count_rows("live_events"), 0);
}

START_TEST(one_tidying_keeps_pace_with_all_that_came_since_the_last)
{
    for (int round = 0; round < 3; round++) {
        finish_games(3000);
        ck_assert(store_needs_maintenance(rig->store));
        store_maintain(rig->store, &(Retention){.bytes_max = 200000}, rig->now.wall);
        ck_assert(!store_needs_maintenance(rig->store));
        ck_assert(count_rows("games") > 100 && count_rows("games") < 900);
        ck_assert_int_eq(count_rows("live_events"), 0);
    }
}

START_TEST(a_sweep_that_fails_does_not_keep_old_games_alive)
{
    finish_games(300);
    ck_assert(sql_execute(rig->db, "UPDATE live_events SET events = x'01'"));
    tidy((Retention){.bytes_max = 1});
    ck_assert_int_eq(count_rows("games"), 0);
}

START_TEST(a_games_log_keeps_the_time_of_each_move_through_a_crash)
{
    const Pair pair = pair_up("human 1+0");
    RigClient *back = NULL;
    GameLog log = {0};

    rig_advance(rig, 1500);
    play_moves(&pair, "22");
    rig_crash(rig);
    rig_advance(rig, 90000);
    send_line(back = arrive(), "resume %s", pair.tokens[SIDE_O]);
    rig_advance(rig, 300);
    send_line(back, "1 1\nresign");

    g_autoptr(sqlite3_stmt) select = sql_prepare(rig->db, "SELECT events FROM games");
    ck_assert_int_eq(sqlite3_step(select), SQLITE_ROW);
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    g_byte_array_append(bytes, sqlite3_column_blob(select, 0), sqlite3_column_bytes(select, 0));
    ck_assert(events_unpack_log(bytes, &log));
    ck_assert_int_eq(log.count, 2);
    ck_assert(log.events[0].spent_ms == 1500 && log.events[0].clock_ms == 58500 &&
              log.events[0].value == 4);
    ck_assert(log.events[1].spent_ms == 300 && log.events[1].clock_ms == 59700 &&
              log.events[1].value == 0);
    game_log_clear(&log);
}

START_TEST(games_that_no_one_played_are_deleted_first)
{
    RigClient *flooder = arrive();

    for (int i = 0; i < 300; i++) {
        const Pair pair = pair_up("9x9");
        play_moves(&pair, "11 22");
        send_line(pair.x, "quit");
        drop(pair.o);
    }
    for (int i = 0; i < 3000; i++)
        send_line(skip(flooder), "play computer 25x25 second\n1 1\nresign");
    tidy((Retention){.bytes_max = 260000});
    ck_assert_int_eq(count_rows("games WHERE rows = 9"), 300);
    ck_assert_int_lt(count_rows("games"), 1500);
}

START_TEST(rated_games_are_deleted_last)
{
    RigClient *ada = member_from(0, "ada");
    RigClient *bob = member_from(0, "bob");

    ask(ada, "'type':'waiting'", "play human rated first");
    ask(bob, "'event':'start'", "play human rated");
    play_moves(&(Pair){.x = skip(ada), .o = bob}, X_WINS);
    for (int i = 0; i < 1000; i++) {
        const Pair pair = pair_up("human");

        rig_advance(rig, 1);
        play_moves(&pair, X_WINS);
        drop(pair.x);
        drop(pair.o);
    }
    tidy((Retention){.bytes_max = 200000});
    ck_assert_int_lt(count_rows("games"), 900);
    ck_assert_int_eq(count_rows("games WHERE rated"), 1);
    ask(arrive(), "pruned_until", "history of ada");
}

START_TEST(an_address_has_a_share_of_stored_bytes_that_is_renewed_over_a_day)
{
    RigClient *flooder = arrive_from(1);
    g_autoptr(GString) play = g_string_new(
        "{'type':'play','opponent':'computer','rows':25,'cols':25,'k':25,'setup':[[1,1]");
    int games = 0;

    for (int cell = 1; cell < 500; cell++)
        g_string_append_printf(play, ",[%d,%d]", cell / 25 + 1, cell % 25 + 1);
    rig->policy.rate_limit = 0;
    talk_apply_policy();
    origins_spend(hub_edge(rig->hub), flooder->peer->origin, SHARE_BYTES, 100000000 - 200000);
    while (!strstr(send_line(skip(flooder), "%s]}\nresign", play->str)->received->str, "limited"))
        ck_assert_int_lt(++games, 30);
    ck_assert_int_ge(games, 15);
    ask(arrive_from(1), "'code':'rate_limited'", "play friend");
    ask(arrive_from(2), "'event':'start'", "play computer");
    rig_advance(rig, (Millis)3 * 3600 * 1000);
    ask(arrive_from(1), "'event':'start'", "play computer");
}

START_TEST(a_nearly_full_disk_is_kept_for_the_running_games)
{
    const Pair pair = pair_up("human");

    rig->spare_bytes = 5000;
    ask(arrive(), "'type':'error' disk", "play computer");
    ask(arrive(), "'type':'error' disk", "organize swiss");
    play_moves(&pair, X_WINS);
    expect(pair.x, "'reason':'line'");
    rig->spare_bytes = 1 << 20;
    ask(arrive(), "'event':'start'", "play computer");
}

void add_store_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, talk_set_up, talk_tear_down);
    tcase_add_test(tests, the_moves_of_ended_games_are_swept_and_live_ones_stay);
    tcase_add_test(tests, old_games_are_deleted_in_steps_and_live_ones_never);
    tcase_add_test(tests, an_id_is_not_used_again_after_a_crash);
    tcase_add_loop_test(tests, a_store_of_each_format_opens_whole, 1, STORE_FORMAT + 1);
    tcase_add_test(tests, no_record_is_deleted_for_room_that_a_sweep_can_make);
    tcase_add_test(tests, one_tidying_keeps_pace_with_all_that_came_since_the_last);
    tcase_add_test(tests, a_sweep_that_fails_does_not_keep_old_games_alive);
    tcase_add_test(tests, a_games_log_keeps_the_time_of_each_move_through_a_crash);
    tcase_add_test(tests, games_that_no_one_played_are_deleted_first);
    tcase_add_test(tests, rated_games_are_deleted_last);
    tcase_add_test(tests, an_address_has_a_share_of_stored_bytes_that_is_renewed_over_a_day);
    tcase_add_test(tests, a_nearly_full_disk_is_kept_for_the_running_games);
    tcase_add_test(tests, old_games_go_before_any_is_deleted_for_room);
}
