/* SQL functions that turn the moves of formats 1 to 3 into today's events, for the migration. */
#ifndef INAROW_SERVER_STORE_SQLITE_OLD_MOVES_H
#define INAROW_SERVER_STORE_SQLITE_OLD_MOVES_H

#include <sqlite3.h>
#include <stdbool.h>

/* log_of_moves(moves, cols) for a finished game of format 1, and live_events_of(moves, events) for
 * a row of live_moves. */
bool old_moves_add_functions(sqlite3 *db);

#endif
