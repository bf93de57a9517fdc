/* Copies the write-ahead log into the database on a thread of its own, since that waits for the
 * disk. The writer is left with only the few pages that came meanwhile. */
#ifndef INAROW_SERVER_STORE_SQLITE_CHECKPOINTER_H
#define INAROW_SERVER_STORE_SQLITE_CHECKPOINTER_H

#include "server/store/sqlite/sql.h"

typedef struct Checkpointer Checkpointer;

/* NULL if it cannot start, in which case SQLite's own checkpoints stay in force. */
Checkpointer *checkpointer_start(sqlite3 *writer, const char *path);
void checkpointer_stop(Checkpointer *checkpointer);

#endif
