#include "server/store/sqlite/upkeep.h"

#include "server/store/sqlite/migrations.h"
#include "server/store/sqlite/prune.h"
#include "server/store/sqlite/queries.h"
#include "server/store/sqlite/sweep.h"

enum { SWEEP_AFTER_MIN = 4096, CATCH_UP_FACTOR = 4 };

static void measure(sqlite3 *db, StoreStats *stats)
{
    sql_query_number(db,
                     "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, "
                     "pragma_freelist_count, pragma_page_size",
                     &stats->usage.bytes);
    sql_query_number(db, "SELECT pruned_ms FROM inarow", &stats->usage.pruned_until);
}

/* Gives room back to the disk, once an eighth of the file is unused. A file of format 1's making
 * cannot. True if there may be more to give. */
static bool shrink(sqlite3 *db, GError **error)
{
    int64_t loose = 0;

    sql_query_number(db,
                     "SELECT auto_vacuum = 2 AND freelist_count > max(page_count / 8, 64) FROM "
                     "pragma_auto_vacuum, pragma_freelist_count, pragma_page_count",
                     &loose);
    return loose && (sql_execute(db, "PRAGMA incremental_vacuum(64)") || sql_problem(db, error));
}

/* A sweep waits for as many new events as the last one left. So the table stays in proportion to
 * the live games, and each event is looked at about twice. It comes sooner where it may save
 * records from being deleted for room. */
static bool is_sweep_due(const Upkeep *upkeep, bool too_large)
{
    return upkeep->appended >= MAX(SWEEP_AFTER_MIN, upkeep->survivors) ||
           (too_large && !upkeep->pruning && upkeep->appended > upkeep->survivors / 8);
}

static bool step(sqlite3 *db, Upkeep *upkeep, const Retention *retention, Millis wall,
                 StoreStats *stats, GError **error)
{
    measure(db, stats);
    const bool too_large = upkeep_is_over_size(retention, stats->usage.bytes);

    if (upkeep->swept_to < 0 && is_sweep_due(upkeep, too_large))
        *upkeep = (Upkeep){.pruning = true};
    if (upkeep->swept_to >= 0) {
        /* One that fails is given up, so that it cannot keep the limits from holding. */
        if (!sweep_step(db, &upkeep->swept_to, &upkeep->survivors, error))
            upkeep->swept_to = -1;
        return true;
    }
    upkeep->pruning =
        (retention->bytes_max > 0 || retention->age_max > 0) &&
        prune_step(db, too_large, retention->age_max > 0 ? wall - retention->age_max : 0, stats,
                   error);
    return upkeep->pruning || (!*error && shrink(db, error));
}

void upkeep_note(Upkeep *upkeep, const Batch *batch)
{
    upkeep->appended += (int64_t)batch->event_count;
    upkeep->new_events += (int64_t)batch->event_count;
    for (size_t i = 0; i < batch->game_count; i++)
        upkeep->new_records += batch->games[i]->status == STATUS_OVER;
}

static int64_t steps_worth(const Upkeep *upkeep)
{
    return upkeep->new_events / EVENTS_A_STEP + upkeep->new_records / GAMES_A_STEP;
}

bool upkeep_is_behind(const Upkeep *upkeep)
{
    return steps_worth(upkeep) > 0;
}

bool upkeep_run(sqlite3 *db, Upkeep *upkeep, const Retention *retention, Millis wall,
                StoreStats *stats, GError **error)
{
    int64_t steps = 1 + CATCH_UP_FACTOR * steps_worth(upkeep);

    upkeep->new_events = upkeep->new_records = 0;
    while (step(db, upkeep, retention, wall, stats, error))
        if (--steps == 0 || *error)
            return true;
    return false;
}
