/* The format of the database: making a new one, and telling whether a file is one of ours. */
#ifndef INAROW_SERVER_STORE_SCHEMA_H
#define INAROW_SERVER_STORE_SCHEMA_H

#include "server/core/archive.h"
#include "server/store/sql.h"

enum { STORE_FORMAT = 1 };

/* Writes nothing. A database without any table is `empty`. */
bool schema_inspect(sqlite3 *db, bool *empty, GError **error);
bool schema_create(sqlite3 *db, const IdAllocator *allocator);
bool schema_read_allocator(sqlite3 *db, IdAllocator *allocator, GError **error);

#endif
