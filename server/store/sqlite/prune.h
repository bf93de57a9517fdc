/* Deletes finished games past the operator's limits. A tournament's games go together once it has
 * ended, and the tournament after them. */
#ifndef INAROW_SERVER_STORE_SQLITE_PRUNE_H
#define INAROW_SERVER_STORE_SQLITE_PRUNE_H

#include <sqlite3.h>

#include "server/store/store.h"

enum { GAMES_A_STEP = 128 };

/* One small step. For room, the games of least worth go first; otherwise those that ended before
 * that moment. True if there may be more to delete. */
bool prune_step(sqlite3 *db, bool for_room, Millis ended_before, StoreStats *stats, GError **error);

#endif
