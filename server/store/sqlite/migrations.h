/* Brings a SQLite database to the present format. */
#ifndef INAROW_SERVER_STORE_SQLITE_MIGRATIONS_H
#define INAROW_SERVER_STORE_SQLITE_MIGRATIONS_H

#include "server/store/sqlite/formats.h"
#include "server/store/sqlite/sql.h"

enum { APPLICATION_ID = 0x696e7277 /* "inrw" */ };

/* From format `from`, which is 0 for an empty database, in one transaction. */
bool migrations_run(sqlite3 *db, int from, const IdAllocator *fresh, GError **error);
/* Writes the one row of the table `inarow`. */
bool migrations_write_identity(sqlite3 *db, const IdAllocator *allocator);

#endif
