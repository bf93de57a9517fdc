/* The formats of the database, each as the step from the one before. A new database takes all. */
#ifndef INAROW_SERVER_STORE_SQLITE_MIGRATIONS_H
#define INAROW_SERVER_STORE_SQLITE_MIGRATIONS_H

#include "server/store/sqlite/sql.h"

enum { STORE_FORMAT = 2, APPLICATION_ID = 0x696e7277 /* "inrw" */ };

/* From format `from`, which is 0 for an empty database, in one transaction. */
bool migrations_run(sqlite3 *db, int from, const IdAllocator *fresh, GError **error);
/* Writes the one row of the table `inarow`. */
bool migrations_write_identity(sqlite3 *db, const IdAllocator *allocator);

/* The games that were hardly played: of one move at most, or given up against the computer within a
 * few. Two moves take at least 13 characters, and one at most 9; five take at least 31. */
#define SQL_UNPLAYED                                                                               \
    "(length(moves) < 13 OR (length(moves) < 31 AND reason IN ('resign', 'aborted') AND "          \
    "coalesce(x_computer, o_computer) IS NOT NULL))"

/* An invitation outside a room is its players' own affair. */
#define SQL_IN_HISTORY "ended_ms IS NOT NULL AND (room IS NOT NULL OR NOT invitation)"

#endif
