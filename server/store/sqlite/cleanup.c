#include "server/store/sqlite/cleanup.h"

#include "server/store/retention.h"
#include "server/store/sqlite/prune.h"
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
static bool is_sweep_due(const Cleanup *cleanup, bool too_large)
{
    return cleanup->appended >= MAX(SWEEP_AFTER_MIN, cleanup->survivors) ||
           (too_large && !cleanup->pruning && cleanup->appended > cleanup->survivors / 8);
}

static bool step(sqlite3 *db, Cleanup *cleanup, const Retention *retention, Millis wall,
                 StoreStats *stats, GError **error)
{
    measure(db, stats);
    const bool too_large = retention_is_over_size(retention, stats->usage.bytes);

    if (cleanup->swept_to < 0 && is_sweep_due(cleanup, too_large))
        *cleanup = (Cleanup){.pruning = true};
    if (cleanup->swept_to >= 0) {
        /* One that fails is given up, so that it cannot keep the limits from holding. */
        if (!sweep_step(db, &cleanup->swept_to, &cleanup->survivors, error))
            cleanup->swept_to = -1;
        return true;
    }
    cleanup->pruning =
        (retention->age_max > 0 &&
         prune_step(db, false, wall - retention->age_max, stats, error)) ||
        (retention->bytes_max > 0 && !*error && prune_step(db, too_large, 0, stats, error));
    return cleanup->pruning || (!*error && shrink(db, error));
}

void cleanup_note(Cleanup *cleanup, const Batch *batch)
{
    cleanup->appended += (int64_t)batch->event_count;
    cleanup->new_events += (int64_t)batch->event_count;
    for (size_t i = 0; i < batch->game_count; i++)
        cleanup->new_records += batch->games[i]->status == STATUS_OVER;
}

static int64_t steps_worth(const Cleanup *cleanup)
{
    return cleanup->new_events / EVENTS_A_STEP + cleanup->new_records / GAMES_A_STEP;
}

bool cleanup_is_behind(const Cleanup *cleanup)
{
    return steps_worth(cleanup) > 0;
}

bool cleanup_run(sqlite3 *db, Cleanup *cleanup, const Retention *retention, Millis wall,
                 StoreStats *stats, GError **error)
{
    int64_t steps = 1 + CATCH_UP_FACTOR * steps_worth(cleanup);

    cleanup->new_events = cleanup->new_records = 0;
    while (step(db, cleanup, retention, wall, stats, error))
        if (--steps == 0 || *error)
            return true;
    return false;
}
