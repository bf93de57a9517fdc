/* Tells whether a database is one of ours, and sound. Nothing here writes. */
#ifndef INAROW_SERVER_STORE_SQLITE_SCHEMA_H
#define INAROW_SERVER_STORE_SQLITE_SCHEMA_H

#include "server/store/sqlite/sql.h"

/* The format is 0 for a database without any table. */
bool schema_read_format(sqlite3 *db, int *format, GError **error);
bool schema_read_allocator(sqlite3 *db, IdAllocator *allocator, GError **error);
/* Start-up must not grow with history, so a large file passes, and is checked where it is read. */
bool schema_check_pages(sqlite3 *db, GError **error);

#endif
