/* Reads the live games, and replays their moves through the rules. */
#ifndef INAROW_SERVER_STORE_RECOVERY_H
#define INAROW_SERVER_STORE_RECOVERY_H

#include "server/core/archive.h"
#include "server/store/sql.h"

/* An array of StoredGame that owns them, or NULL. Writes nothing. */
GArray *recovery_read(sqlite3 *db, const IdAllocator *allocator, GError **error);

#endif
