/* The formats of the database, each as the step from the one before. A new database takes all. */
#ifndef INAROW_SERVER_STORE_SQLITE_MIGRATIONS_H
#define INAROW_SERVER_STORE_SQLITE_MIGRATIONS_H

#include "server/store/sqlite/sql.h"

enum { STORE_FORMAT = 2, APPLICATION_ID = 0x696e7277 /* "inrw" */ };

/* From format `from`, which is 0 for an empty database, in one transaction. */
bool migrations_run(sqlite3 *db, int from, const IdAllocator *fresh, GError **error);
/* Writes the one row of the table `inarow`. */
bool migrations_write_identity(sqlite3 *db, const IdAllocator *allocator);

/* The games that no one played. Two moves take at least 13 characters, and one at most 9. */
#define SQL_UNPLAYED "(reason = 'aborted' OR (reason = 'resign' AND length(moves) < 13))"

#endif
