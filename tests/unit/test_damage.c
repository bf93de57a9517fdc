/* A database that someone has edited is refused, or at least does no harm. */
#include <string.h>

#include "common/protocol/message.h"
#include "server/store/sqlite/formats.h"
#include "server/store/sqlite/recovery.h"
#include "server/store/sqlite/sql.h"
#include "server/system/log.h"
#include "tests/unit/talk.h"

static char *dump;

static void set_up(void)
{
    ck_assert(g_file_get_contents(TEST_DATA "/format-1.sql", &dump, NULL, NULL));
    ck_assert(log_sink_open("/dev/null", false, NULL));
    talk_set_up();
}

static void tear_down(void)
{
    talk_tear_down();
    log_close();
    g_free(dump);
}

/* False if the server refuses to start on the dump with this change. */
static bool start_after(const char *change)
{
    const Policy policy = rig_policy();
    g_autoptr(GError) error = NULL;

    rig_free(rig);
    rig = rig_new(&policy, dump);
    ck_assert_msg(sql_execute(rig->db, change), "%s", change);
    Recovered recovered;
    Store *trial = store_open(&(StoreSetup){.path = rig->uri}, &recovered, &error);
    if (!trial) {
        ck_assert_msg(strstr(error->message, "it is damaged"), "%s", error->message);
        return false;
    }
    recovered_clear(&recovered);
    store_close(trial);
    rig_crash(rig);
    return true;
}

static const char *const FATAL[] = {
    "UPDATE inarow SET reserved = 10",
    "UPDATE inarow SET reserved = 9223372036854775807",
    "UPDATE inarow SET id_key = zeroblob(16)",
};

START_TEST(a_server_does_not_start_on_a_key_that_does_not_fit)
{
    ck_assert(!start_after(FATAL[_i]));
}

static const char *const LIVE_DAMAGE[] = {
    "UPDATE games SET id = 'pqfhzgj8' WHERE serial = 12",
    "UPDATE games SET winner = 'x' WHERE serial = 12",
    "UPDATE games SET k = 99 WHERE serial = 12",
    "UPDATE live_events SET events = x'01' WHERE seq = 25",
    "DELETE FROM live_events WHERE seq = 24",
};

START_TEST(a_damaged_live_game_is_set_aside_and_the_others_go_on)
{
    ck_assert(start_after(LIVE_DAMAGE[_i]));
    ask(arrive(), "not_found", "record cpg2knxs");
    ask(arrive(), "'moves':[[1,1]] 'ended':null", "record s25nsg76");
}

START_TEST(an_event_that_is_stored_twice_counts_once)
{
    ck_assert(start_after("INSERT INTO live_events (events) SELECT events FROM live_events"));
    ask(arrive(), "'moves':[[8,8],[8,9],[9,9]]", "record cpg2knxs");
}

static const char *const SENSELESS[] = {
    "id = 's25nsg76'", "id = 'pqfh\"gj8'", "events = x''",    "winner = 'o'",
    "reason = 'full'", "series = 2",       "ended_ms = 1e18", "room = 'a b'",
};

START_TEST(a_senseless_record_is_refused_and_harms_no_other)
{
    g_autofree char *change =
        g_strdup_printf("UPDATE games SET %s WHERE serial = 1", SENSELESS[_i]);

    ck_assert(start_after(change));
    ask(arrive(), "'type':'error'", "record pqfhzgj8");
    ask(arrive(), "'type':'record' 'ended':null", "record s25nsg76");
}

static void check_lines(RigClient *client, const char *change)
{
    for (char *line; (line = rig_take_line(client)); g_free(line)) {
        g_auto(Decoded) decoded = {0};
        ck_assert_msg(decode_line(&decoded, line, strlen(line)), "after %s: %s", change, line);
    }
}

/* The dump's "-- > " comments lead to each of its games. */
static void visit_every_game(const char *change)
{
    g_auto(GStrv) lines = g_strsplit(dump, "\n", -1);

    for (char **line = lines; *line; line++)
        if (g_str_has_prefix(*line, "-- > "))
            send_line(arrive(), "%s\n3 3\nrematch\nlist\ntop", *line + strlen("-- > "));
    rig_advance(rig, 2 * rig->policy.keep_unattended);
    for (guint i = 0; i < rig->clients->len; i++)
        check_lines(rig->clients->pdata[i], change);
    rig_crash(rig);
}

static const char *const ODD_VALUES[] = {
    "NULL", "-7", "9223372036854775807", "''", "'\"' || char(27) || x'ff'", "'hard'",
};

static void visit_after_each(const char *select_changes, const char *value, guint at_least)
{
    g_autoptr(GPtrArray) changes = g_ptr_array_new_with_free_func(g_free);
    sqlite3_stmt *select = sql_prepare(rig->db, select_changes);

    sqlite3_bind_text(select, 1, value, -1, SQLITE_STATIC);
    while (sqlite3_step(select) == SQLITE_ROW)
        g_ptr_array_add(changes, g_strdup((const char *)sqlite3_column_text(select, 0)));
    sqlite3_finalize(select);
    ck_assert_int_gt(changes->len, at_least);
    for (guint i = 0; i < changes->len; i++)
        if (start_after(changes->pdata[i]))
            visit_every_game(changes->pdata[i]);
}

static void use_current_format(void)
{
    g_autofree char *path = g_strdup_printf("%s/format-%d.sql", TEST_DATA, STORE_FORMAT);

    g_free(dump);
    ck_assert(g_file_get_contents(path, &dump, NULL, NULL));
}

START_TEST(no_odd_value_in_any_column_of_a_game_does_harm)
{
    use_current_format();
    visit_after_each(
        "SELECT format('UPDATE games SET %s = %s WHERE status = %Q', name, ?, column1) "
        "FROM pragma_table_info('games'), (VALUES ('over'), ('playing'), ('waiting')) "
        "WHERE name != 'serial'",
        ODD_VALUES[_i], 90);
}

START_TEST(no_odd_value_in_any_other_table_does_harm)
{
    use_current_format();
    visit_after_each(
        "SELECT format('UPDATE OR IGNORE %s SET %s = %s', tables.name, columns.name, ?) "
        "FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns "
        "WHERE tables.type = 'table' AND tables.name NOT IN ('games', 'inarow') "
        "AND columns.name NOT IN ('serial', 'seq')",
        ODD_VALUES[_i], 60);
}

void add_damage_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_server_does_not_start_on_a_key_that_does_not_fit, 0,
                        G_N_ELEMENTS(FATAL));
    tcase_add_loop_test(tests, a_senseless_record_is_refused_and_harms_no_other, 0,
                        G_N_ELEMENTS(SENSELESS));
    tcase_add_loop_test(tests, a_damaged_live_game_is_set_aside_and_the_others_go_on, 0,
                        G_N_ELEMENTS(LIVE_DAMAGE));
    tcase_add_test(tests, an_event_that_is_stored_twice_counts_once);
    tcase_add_loop_test(tests, no_odd_value_in_any_column_of_a_game_does_harm, 0,
                        G_N_ELEMENTS(ODD_VALUES));
    tcase_add_loop_test(tests, no_odd_value_in_any_other_table_does_harm, 0,
                        G_N_ELEMENTS(ODD_VALUES));
}
