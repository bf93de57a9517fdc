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
    g_autoptr(sqlite3_stmt) delete =
        prepare_with(db,
                     "DELETE FROM live_moves WHERE seq > ? AND seq <= ? AND NOT EXISTS "
                     "(SELECT 1 FROM games WHERE serial = game AND status = 'playing')",
                     after, up_to);

    return delete &&sql_run(delete);
}

/* A sweep waits for as many new moves as the last one left. So the table stays in proportion to
 * the live games, and each move is looked at about twice. */
static bool sweep(sqlite3 *db, Upkeep *upkeep)
{
    int64_t end = 0;

    if (upkeep->swept_to < 0 && upkeep->appended < MAX(SWEEP_AFTER_LEAST, upkeep->survivors))
        return false;
    if (upkeep->swept_to < 0)
        *upkeep = (Upkeep){0};
    g_autoptr(sqlite3_stmt) find_end =
        prepare_with(db, "SELECT seq FROM live_moves WHERE seq > ? ORDER BY seq LIMIT 1 OFFSET ?",
                     upkeep->swept_to, MOVES_A_STEP - 1);
    if (!find_end || !sql_number(find_end, &end) ||
        !delete_ended_moves(db, upkeep->swept_to, end > 0 ? end : INT64_MAX))
        return false;
    upkeep->survivors += MOVES_A_STEP - sqlite3_changes(db);
    upkeep->swept_to = end > 0 ? end : -1;
    return end > 0;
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

static bool prune(sqlite3 *db, const Retention *retention, Millis wall)
{
    const bool too_large = is_too_large(db, retention);

    if (!too_large && retention->age_most == 0)
        return false;
    g_autoptr(sqlite3_stmt) delete =
        prepare_with(db,
                     "DELETE FROM games WHERE serial IN (SELECT serial FROM games WHERE ended_ms < "
                     "? ORDER BY ended_ms LIMIT ?)",
                     too_large ? MILLIS_NEVER : wall - retention->age_most, GAMES_A_STEP);
    return delete &&sql_run(delete) && sqlite3_changes(db) == GAMES_A_STEP;
}

bool upkeep_step(sqlite3 *db, Upkeep *upkeep, const Retention *retention, Millis wall)
{
    const bool sweeping = sweep(db, upkeep);

    return prune(db, retention, wall) || sweeping;
}
