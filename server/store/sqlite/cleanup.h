/* Deletes what is no longer needed, a few rows at a time: the live events of games that have ended,
 * and finished games past the operator's limits. */
#ifndef INAROW_SERVER_STORE_SQLITE_CLEANUP_H
#define INAROW_SERVER_STORE_SQLITE_CLEANUP_H

#include "server/store/sqlite/sql.h"

typedef struct {
    int64_t appended;   /* events, since the last sweep began */
    int64_t survivors;  /* events that it had to leave */
    int64_t swept_to;   /* where it has got to, or -1 between sweeps */
    bool pruning;       /* it is the turn of finished games, once no sweep is under way */
    int64_t new_events; /* since the last run, like the next */
    int64_t new_records;
} Cleanup;

/* Counts what has been stored. */
void cleanup_note(Cleanup *cleanup, const Batch *batch);
/* A step's worth has been stored since the last run. */
bool cleanup_is_behind(const Cleanup *cleanup);
/* One small step, and enough more to gain on what has been stored since the last run. Keeps the
 * stats' bytes and deleted games. True if there is more to do, which may be so after an error. */
bool cleanup_run(sqlite3 *db, Cleanup *cleanup, const Retention *retention, Millis wall,
                 StoreStats *stats, GError **error);

#endif
