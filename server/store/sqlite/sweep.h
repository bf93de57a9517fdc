/* Takes the events of games that have ended out of live_events. */
#ifndef INAROW_SERVER_STORE_SQLITE_SWEEP_H
#define INAROW_SERVER_STORE_SQLITE_SWEEP_H

#include "server/store/sqlite/sql.h"

enum { EVENTS_A_STEP = 2048 };

/* One small step of a sweep, through the rows after *swept_to. That becomes -1 once none is left.
 * Adds the events that stay to *survivors. */
bool sweep_step(sqlite3 *db, int64_t *swept_to, int64_t *survivors, GError **error);

#endif
