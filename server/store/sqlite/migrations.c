#include "server/store/sqlite/migrations.h"

#include "server/system/log.h"

/* The format also stands in a table, because an SQL dump leaves out the pragmas. `games` has no
 * constraints, since with them SQLite journals each replaced row; validate.c checks what is read.
 */
static const char FORMAT_1[] =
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

/* Format 1's columns all stay as they were, so that queries against them go on working. */
static const char FORMAT_2[] =
    "ALTER TABLE games ADD COLUMN events BLOB;"
    "ALTER TABLE games ADD COLUMN opening TEXT;"
    "ALTER TABLE games ADD COLUMN x_nonce_digest BLOB;"
    "ALTER TABLE games ADD COLUMN o_nonce_digest BLOB;"
    "ALTER TABLE live_moves ADD COLUMN events BLOB;"
    "CREATE INDEX unplayed_games ON games (ended_ms) WHERE " SQL_UNPLAYED ";"
    "CREATE INDEX history ON games (room, ended_ms) WHERE " SQL_IN_HISTORY ";"
    "CREATE TABLE sanctions (kind TEXT, target TEXT, until_ms INTEGER);";

static const char *const STEPS[STORE_FORMAT] = {FORMAT_1, FORMAT_2};

enum { INSTRUCTIONS_BETWEEN_LOOKS = 100000, REPORT_EVERY_MICROS = G_USEC_PER_SEC };

typedef struct {
    int64_t began;
    int64_t reported;
} Progress;

static int report_progress(void *argument)
{
    Progress *progress = argument;
    const int64_t now = g_get_monotonic_time();

    if (now >= progress->reported + REPORT_EVERY_MICROS) {
        log_line(LOG_LEVEL_INFO, "still migrating the store, after %d s",
                 (int)((now - progress->began) / G_USEC_PER_SEC));
        progress->reported = now;
    }
    return 0;
}

bool migrations_write_identity(sqlite3 *db, const IdAllocator *allocator)
{
    g_autoptr(sqlite3_stmt) insert = sql_prepare_with(
        db, "INSERT OR REPLACE INTO inarow (rowid, format, reserved, id_key) VALUES (1, ?, ?, ?)",
        STORE_FORMAT, allocator->reserved);

    if (insert)
        sqlite3_bind_blob(insert, 3, allocator->key, sizeof allocator->key, SQLITE_STATIC);
    return insert && sql_run(insert);
}

static bool run_steps(sqlite3 *db, int from, const IdAllocator *fresh)
{
    g_autofree char *marks = g_strdup_printf(
        "PRAGMA application_id = %d; PRAGMA user_version = %d; UPDATE inarow SET format = %d",
        APPLICATION_ID, STORE_FORMAT, STORE_FORMAT);
    /* It lets the file shrink, and can be chosen only before the first table. */
    bool good = (from > 0 || sql_execute(db, "PRAGMA auto_vacuum = INCREMENTAL")) &&
                sql_execute(db, "BEGIN IMMEDIATE");

    for (int step = from; good && step < STORE_FORMAT; step++)
        good = sql_execute(db, STEPS[step]);
    return good && (from > 0 || migrations_write_identity(db, fresh)) && sql_execute(db, marks) &&
           sql_execute(db, "COMMIT");
}

bool migrations_run(sqlite3 *db, int from, const IdAllocator *fresh, GError **error)
{
    static bool announced; /* each new try would look like progress */
    Progress progress = {g_get_monotonic_time(), g_get_monotonic_time()};

    if (from == STORE_FORMAT)
        return true;
    if (from > 0 && !announced)
        log_line(LOG_LEVEL_INFO, "migrating the store from format %d to %d", from, STORE_FORMAT);
    announced |= from > 0;
    log_flush();
    sqlite3_progress_handler(db, INSTRUCTIONS_BETWEEN_LOOKS, report_progress, &progress);
    const bool done = run_steps(db, from, fresh) || sql_problem(db, error);
    sqlite3_progress_handler(db, 0, NULL, NULL);
    sql_roll_back(db);
    if (!done && from > 0)
        g_prefix_error(
            error,
            "its migration needs the file to itself, and free room that max-store cannot make: ");
    if (done && from > 0)
        log_line(LOG_LEVEL_INFO, "migrated the store in %.1f s",
                 (double)(g_get_monotonic_time() - progress.began) / G_USEC_PER_SEC);
    return done;
}
