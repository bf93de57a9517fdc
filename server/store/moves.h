/* The moves of running games. A commit appends all of its moves as one row, since SQLite's cost is
 * by the row. A sweep takes out those of games that have ended. */
#ifndef INAROW_SERVER_STORE_MOVES_H
#define INAROW_SERVER_STORE_MOVES_H

#include "server/core/archive.h"
#include "server/store/sql.h"

#define MOVES_APPEND "INSERT INTO live_moves VALUES (NULL, ?)"

enum { MOVES_A_STEP = 2048 };

bool moves_append(sqlite3_stmt *append, const MoveFact *moves, size_t count);
/* Adds the moves in this column of the present row to an array of MoveFact. False for a value
 * that is no list of moves. */
bool moves_read(sqlite3_stmt *select, int column, GArray *moves, GError **error);

/* One small step of a sweep, through the rows after *swept_to. That becomes -1 once none is left.
 * Adds the moves that stay to *survivors. */
bool moves_sweep(sqlite3 *db, int64_t *swept_to, int64_t *survivors, GError **error);

#endif
