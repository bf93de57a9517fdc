#include "server/store/schema.h"

#include <string.h>

#include "common/base/error.h"
#include "server/core/secrets.h"

enum {
    APPLICATION_ID = 0x696e7277, /* "inrw" */
    /* Start-up must not grow with history, so a larger file is checked only where it is read. */
    FULL_CHECK_BYTES_MAX = 8 << 20,
};

/* The format also stands in a table, because an SQL dump leaves out the pragmas. `games` has no
 * constraints, since with them SQLite journals each replaced row; validate.c checks what is read.
 */
static const char TABLES[] =
    "CREATE TABLE inarow (format INTEGER NOT NULL, id_key BLOB NOT NULL, reserved INTEGER NOT "
    "NULL);"
    "CREATE TABLE games (\n"
    "  serial INTEGER PRIMARY KEY, id TEXT, status TEXT, series INTEGER,\n"
    "  invitation INTEGER, room TEXT,\n"
    "  rows INTEGER, cols INTEGER, k INTEGER, variant TEXT,\n"
    "  base_ms INTEGER, increment_ms INTEGER, clock_started INTEGER,\n"
    "  x_name TEXT, x_computer TEXT, x_replaced_at INTEGER, x_wish TEXT, x_stand_in TEXT,\n"
    "  x_token_digest BLOB, x_clock_ms INTEGER,\n"
    "  o_name TEXT, o_computer TEXT, o_replaced_at INTEGER, o_wish TEXT, o_stand_in TEXT,\n"
    "  o_token_digest BLOB, o_clock_ms INTEGER,\n"
    "  winner TEXT, reason TEXT, started_ms INTEGER, ended_ms INTEGER, moves TEXT);"
    "CREATE INDEX games_by_end ON games (ended_ms);"
    "CREATE INDEX rematches ON games (series) WHERE series IS NOT NULL;"
    "CREATE TABLE live_moves (seq INTEGER PRIMARY KEY, moves BLOB NOT NULL);";

static bool fail_unreadable(sqlite3 *db, GError **error)
{
    g_autofree char *cause = sql_cause(db);

    return problem(error, sqlite3_errcode(db) == SQLITE_CORRUPT ? "it is damaged: %s" : "%s",
                   cause);
}

static bool check_format(sqlite3 *db, GError **error)
{
    int64_t format = 0;

    if (!sql_query_number(db, "SELECT max(format, user_version) FROM inarow, pragma_user_version",
                          &format))
        return fail_unreadable(db, error);
    if (format > STORE_FORMAT)
        return problem(error,
                       "it has format %" G_GINT64_FORMAT
                       ", from a newer inarowd; this one reads up to %d",
                       format, STORE_FORMAT);
    return format > 0 || problem(error, "it is damaged: it does not state its format");
}

static bool check_pages(sqlite3 *db, GError **error)
{
    int64_t size = 0;
    int64_t sound = 1;

    if (!sql_query_number(
            db, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size", &size) ||
        (size <= FULL_CHECK_BYTES_MAX &&
         !sql_query_number(db, "SELECT quick_check = 'ok' FROM pragma_quick_check", &sound)))
        return fail_unreadable(db, error);
    return sound || problem(error, "it is damaged: PRAGMA quick_check finds faults");
}

bool schema_inspect(sqlite3 *db, bool *empty, GError **error)
{
    int64_t objects = 0;
    int64_t ours = 0;
    int64_t application = 0;

    if (!sql_query_number(db, "SELECT count(*) FROM sqlite_master", &objects) ||
        !sql_query_number(db, "SELECT count(*) FROM sqlite_master WHERE name = 'inarow'", &ours) ||
        !sql_query_number(db, "PRAGMA application_id", &application))
        return fail_unreadable(db, error);
    *empty = objects == 0;
    if ((application != 0 && application != APPLICATION_ID) || (!*empty && !ours))
        return problem(error, "it is another program's database");
    return *empty || (check_format(db, error) && check_pages(db, error));
}

bool schema_create(sqlite3 *db, const IdAllocator *allocator)
{
    g_autofree char *marks = g_strdup_printf("PRAGMA application_id = %d; PRAGMA user_version = %d",
                                             APPLICATION_ID, STORE_FORMAT);

    if (!sql_execute(db, "BEGIN IMMEDIATE") || !sql_execute(db, marks) || !sql_execute(db, TABLES))
        return false;
    g_autoptr(sqlite3_stmt) insert = sql_prepare(db, "INSERT INTO inarow VALUES (?, ?, 0)");
    if (!insert)
        return false;
    sqlite3_bind_int(insert, 1, STORE_FORMAT);
    sqlite3_bind_blob(insert, 2, allocator->key, sizeof allocator->key, SQLITE_STATIC);
    return sql_run(insert) && sql_execute(db, "COMMIT");
}

bool schema_read_allocator(sqlite3 *db, IdAllocator *allocator, GError **error)
{
    g_autoptr(sqlite3_stmt) select =
        sql_prepare(db, "SELECT id_key, reserved, (SELECT max(serial) FROM games) FROM inarow");

    if (!select || sqlite3_step(select) != SQLITE_ROW)
        return fail_unreadable(db, error);
    if (sqlite3_column_bytes(select, 0) != sizeof allocator->key)
        return problem(error, "it is damaged: its key for ids is missing");
    memcpy(allocator->key, sqlite3_column_blob(select, 0), sizeof allocator->key);
    allocator->reserved = sqlite3_column_int64(select, 1);
    /* Else new games would take the ids of old ones. */
    return (allocator->reserved >= MAX(sqlite3_column_int64(select, 2), 0) &&
            allocator->reserved < SERIALS_MAX) ||
           problem(error, "it is damaged: its highest reserved serial does not fit its games");
}
