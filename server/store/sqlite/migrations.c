#include "server/store/sqlite/migrations.h"

#include "server/system/log.h"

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
    g_autoptr(sqlite3_stmt) insert =
        sql_prepare_with(db,
                         "INSERT OR REPLACE INTO inarow (rowid, format, reserved, id_key, "
                         "pruned_ms) VALUES (1, ?, ?, ?, (SELECT pruned_ms FROM inarow))",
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
        good = formats_step(db, step);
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
        g_prefix_error(error, "its migration needs free disk space (max-store cannot free any "
                              "now), and no other program may have the file open: ");
    if (done && from > 0)
        log_line(LOG_LEVEL_INFO, "migrated the store in %.1f s",
                 (double)(g_get_monotonic_time() - progress.began) / G_USEC_PER_SEC);
    return done;
}
