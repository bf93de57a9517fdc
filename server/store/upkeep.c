#include "server/store/upkeep.h"

enum { SWEEP_AFTER_LEAST = 4096, MOVES_A_STEP = 1024, GAMES_A_STEP = 128 };

static sqlite3_stmt *prepare_with(sqlite3 *db, const char *sql, int64_t first, int64_t second)
{
    sqlite3_stmt *statement = sql_prepare(db, sql);

    if (statement) {
        sqlite3_bind_int64(statement, 1, first);
        sqlite3_bind_int64(statement, 2, second);
    }
    return statement;
}

static bool delete_ended_moves(sqlite3 *db, int64_t after, int64_t up_to)
{
    g_autoptr(sqlite3_stmt) deletion =
        prepare_with(db,
                     "DELETE FROM live_moves WHERE seq > ? AND seq <= ? AND NOT EXISTS "
                     "(SELECT 1 FROM games WHERE serial = game AND status = 'playing')",
                     after, up_to);

    return deletion && sql_run(deletion);
}

static bool sweep(sqlite3 *db, Upkeep *upkeep)
{
    int64_t end = 0;

    g_autoptr(sqlite3_stmt) find_end =
        prepare_with(db, "SELECT seq FROM live_moves WHERE seq > ? ORDER BY seq LIMIT 1 OFFSET ?",
                     upkeep->swept_to, MOVES_A_STEP - 1);
    if (!find_end || !sql_number(find_end, &end) ||
        !delete_ended_moves(db, upkeep->swept_to, end > 0 ? end : INT64_MAX))
        return false;
    upkeep->survivors += end > 0 ? MOVES_A_STEP - sqlite3_changes(db) : 0;
    upkeep->swept_to = end > 0 ? end : -1;
    return true;
}

static bool is_too_large(sqlite3 *db, const Retention *retention)
{
    int64_t used = 0;

    return retention->bytes_most > 0 &&
           sql_query_number(db,
                            "SELECT (page_count - freelist_count) * page_size FROM "
                            "pragma_page_count, pragma_freelist_count, pragma_page_size",
                            &used) &&
           used > retention->bytes_most;
}

static bool prune(sqlite3 *db, Millis ended_before, int64_t *deleted)
{
    g_autoptr(sqlite3_stmt) deletion =
        prepare_with(db,
                     "DELETE FROM games WHERE serial IN "
                     "(SELECT serial FROM games WHERE ended_ms < ? ORDER BY ended_ms LIMIT ?)",
                     ended_before, GAMES_A_STEP);

    if (!deletion || !sql_run(deletion))
        return false;
    *deleted += sqlite3_changes(db);
    return sqlite3_changes(db) == GAMES_A_STEP;
}

/* A sweep waits for as many new moves as the last one left. So the table stays in proportion to
 * the live games, and each move is looked at about twice. It comes sooner where it may save
 * records from being deleted for room. */
static bool is_sweep_due(const Upkeep *upkeep, bool too_large)
{
    return upkeep->appended >= MAX(SWEEP_AFTER_LEAST, upkeep->survivors) ||
           (too_large && !upkeep->pruning && upkeep->appended > upkeep->survivors / 8);
}

bool upkeep_step(sqlite3 *db, Upkeep *upkeep, const Retention *retention, Millis wall,
                 int64_t *deleted)
{
    const bool too_large = is_too_large(db, retention);

    if (upkeep->swept_to < 0 && is_sweep_due(upkeep, too_large))
        *upkeep = (Upkeep){.pruning = true};
    if (upkeep->swept_to >= 0)
        return sweep(db, upkeep);
    upkeep->pruning = (too_large || retention->age_most > 0) &&
                      prune(db, too_large ? MILLIS_NEVER : wall - retention->age_most, deleted);
    return upkeep->pruning;
}
