#include "server/store/upkeep.h"

#include "server/store/moves.h"

enum { SWEEP_AFTER_LEAST = 4096, GAMES_A_STEP = 128 };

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
        sql_prepare_with(db,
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
        return moves_sweep(db, &upkeep->swept_to, &upkeep->survivors);
    upkeep->pruning = (too_large || retention->age_most > 0) &&
                      prune(db, too_large ? MILLIS_NEVER : wall - retention->age_most, deleted);
    return upkeep->pruning;
}
