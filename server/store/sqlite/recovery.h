/* Reads all that a server keeps in memory. Nothing is written. */
#ifndef INAROW_SERVER_STORE_SQLITE_RECOVERY_H
#define INAROW_SERVER_STORE_SQLITE_RECOVERY_H

#include <sqlite3.h>

#include "server/base/archive.h"

/* The allocator must be filled in. */
bool recovery_read(sqlite3 *db, Recovered *recovered, GError **error);

#endif
