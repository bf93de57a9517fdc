/* Looks at the write-ahead log before SQLite does, which would drop a damaged one, or its damaged
 * part, without a word. */
#ifndef INAROW_SERVER_STORE_SQLITE_WAL_H
#define INAROW_SERVER_STORE_SQLITE_WAL_H

#include "server/store/sqlite/sql.h"

/* Keeps a copy of a damaged log, mends its header if one bit is wrong, and logs what it finds. Sets
 * *lost if commits are beyond recovery. */
bool wal_inspect(const char *database, bool *lost, GError **error);

#endif
