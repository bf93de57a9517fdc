#include "server/store/upkeep.h"

#include "server/store/moves.h"
#include "server/system/log.h"

enum { SWEEP_AFTER_MIN = 4096, GAMES_A_STEP = 128, CATCH_UP_FACTOR = 4 };

static bool is_too_large(sqlite3 *db, const Retention *retention)
{
    int64_t used = 0;

    return retention->bytes_max > 0 &&
           sql_query_number(db,
                            "SELECT (page_count - freelist_count) * page_size FROM "
                            "pragma_page_count, pragma_freelist_count, pragma_page_size",
                            &used) &&
           used > retention->bytes_max;
}

static bool prune(sqlite3 *db, Millis ended_before, int64_t *deleted, GError **error)
{
    g_autoptr(sqlite3_stmt) deletion =
        sql_prepare_with(db,
                         "DELETE FROM games WHERE serial IN "
                         "(SELECT serial FROM games WHERE ended_ms < ? ORDER BY ended_ms LIMIT ?)",
                         ended_before, GAMES_A_STEP);

    if (!deletion || !sql_run(deletion))
        return sql_problem(db, error);
    *deleted += sqlite3_changes(db);
    return sqlite3_changes(db) == GAMES_A_STEP;
}

/* A sweep waits for as many new moves as the last one left. So the table stays in proportion to
 * the live games, and each move is looked at about twice. It comes sooner where it may save
 * records from being deleted for room. */
static bool is_sweep_due(const Upkeep *upkeep, bool too_large)
{
    return upkeep->appended >= MAX(SWEEP_AFTER_MIN, upkeep->survivors) ||
           (too_large && !upkeep->pruning && upkeep->appended > upkeep->survivors / 8);
}

static void report(Upkeep *upkeep, const char *task, const GError *error)
{
    if (error && !upkeep->failing)
        log_limited(LOG_LEVEL_WARN, "cannot %s for now: %s", task, error->message);
    upkeep->failing = error != NULL;
}

static bool step(sqlite3 *db, Upkeep *upkeep, const Retention *retention, Millis wall,
                 int64_t *deleted)
{
    const bool too_large = is_too_large(db, retention);
    g_autoptr(GError) error = NULL;

    if (upkeep->swept_to < 0 && is_sweep_due(upkeep, too_large))
        *upkeep = (Upkeep){.pruning = true, .failing = upkeep->failing};
    if (upkeep->swept_to >= 0) {
        /* One that fails is given up, so that it cannot keep the limits from holding. */
        if (!moves_sweep(db, &upkeep->swept_to, &upkeep->survivors, &error))
            upkeep->swept_to = -1;
        report(upkeep, "sweep out old moves", error);
        return true;
    }
    upkeep->pruning = false;
    if (too_large || retention->age_max > 0) {
        const Millis ended_before = too_large ? MILLIS_NEVER : wall - retention->age_max;
        upkeep->pruning = prune(db, ended_before, deleted, &error);
        report(upkeep, "delete old games", error);
    }
    return upkeep->pruning;
}

void upkeep_note(Upkeep *upkeep, const Batch *batch)
{
    upkeep->appended += (int64_t)batch->move_count;
    upkeep->new_moves += (int64_t)batch->move_count;
    for (size_t i = 0; i < batch->game_count; i++)
        upkeep->new_records += batch->games[i]->status == STATUS_OVER;
}

static int64_t steps_worth(const Upkeep *upkeep)
{
    return upkeep->new_moves / MOVES_A_STEP + upkeep->new_records / GAMES_A_STEP;
}

bool upkeep_is_behind(const Upkeep *upkeep)
{
    return steps_worth(upkeep) > 0;
}

bool upkeep_run(sqlite3 *db, Upkeep *upkeep, const Retention *retention, Millis wall,
                int64_t *deleted)
{
    int64_t steps = 1 + CATCH_UP_FACTOR * steps_worth(upkeep);

    upkeep->new_moves = upkeep->new_records = 0;
    while (step(db, upkeep, retention, wall, deleted))
        if (--steps == 0)
            return true;
    return false;
}
