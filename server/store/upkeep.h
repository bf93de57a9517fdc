/* Deletes what is no longer needed, a few rows at a time: the live moves of games that have ended,
 * and finished games past the operator's limits. */
#ifndef INAROW_SERVER_STORE_UPKEEP_H
#define INAROW_SERVER_STORE_UPKEEP_H

#include "server/core/archive.h"
#include "server/store/sql.h"

typedef struct {
    Millis age_max; /* 0 for no limit, like the next */
    int64_t bytes_max;
} Retention;

typedef struct {
    int64_t appended;  /* moves, since the last sweep began */
    int64_t survivors; /* moves that it had to leave */
    int64_t swept_to;  /* where it has got to, or -1 between sweeps */
    bool pruning;      /* it is the turn of finished games, once no sweep is under way */
    bool failing;
    int64_t new_moves; /* since the last run, like the next */
    int64_t new_records;
} Upkeep;

/* Counts what has been stored. */
void upkeep_note(Upkeep *upkeep, const Batch *batch);
/* A step's worth has been stored since the last run. */
bool upkeep_is_behind(const Upkeep *upkeep);
/* One small step, and enough more to gain on what has been stored since the last run. Adds the
 * games that it deletes to *deleted. True if there is more to do. What fails is logged, and tried
 * later. */
bool upkeep_run(sqlite3 *db, Upkeep *upkeep, const Retention *retention, Millis wall,
                int64_t *deleted);

#endif
