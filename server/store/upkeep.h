/* Deletes what is no longer needed, a few rows at a time: the live moves of games that have ended,
 * and finished games past the operator's limits. */
#ifndef INAROW_SERVER_STORE_UPKEEP_H
#define INAROW_SERVER_STORE_UPKEEP_H

#include "common/message.h"
#include "server/store/sql.h"

typedef struct {
    Millis age_most; /* 0 for no limit, like the next */
    int64_t bytes_most;
} Retention;

typedef struct {
    int64_t appended;  /* moves, since the last sweep began */
    int64_t survivors; /* moves that it had to leave */
    int64_t swept_to;  /* where it has got to, or -1 between sweeps */
    bool pruning;      /* it is the turn of finished games, once no sweep is under way */
} Upkeep;

/* One small step, which adds the games that it deletes to *deleted. True if there is more to do. A
 * step that fails is tried again later. */
bool upkeep_step(sqlite3 *db, Upkeep *upkeep, const Retention *retention, Millis wall,
                 int64_t *deleted);

#endif
