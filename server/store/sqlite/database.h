/* An open database of the present format, and the reads and writes that the core asks of it. */
#ifndef INAROW_SERVER_STORE_SQLITE_DATABASE_H
#define INAROW_SERVER_STORE_SQLITE_DATABASE_H

#include "server/store/sqlite/checkpointer.h"

typedef enum {
    STATEMENT_BEGIN,
    STATEMENT_COMMIT,
    STATEMENT_APPEND,
    STATEMENT_WITHDRAW,
    STATEMENT_RESERVE,
    STATEMENT_WRITE_GAME,
    STATEMENT_QUERY, /* one for each kind, like the next two */
    STATEMENT_PUT = STATEMENT_QUERY + QUERY_TOURNAMENT,
    STATEMENT_DELETE = STATEMENT_PUT + ROW_KINDS,
    STATEMENTS = STATEMENT_DELETE + ROW_KINDS,
} Statement;

typedef struct {
    sqlite3 *db;
    sqlite3_stmt *statements[STATEMENTS];
    Checkpointer *checkpointer;
} Database;

/* Writes nothing, and neither does closing it. A NULL path is a database in memory. */
bool database_connect(Database *database, const char *path, GError **error);
/* Readies it for what follows, once it has the present format. */
bool database_start(Database *database, const char *path, GError **error);
void database_close(Database *database);

/* Leaves a transaction open, for database_commit(). Both roll it back if they fail. */
bool database_write(const Database *database, const Batch *batch, GError **error);
bool database_commit(const Database *database, GError **error);
GameAnswer database_load(const Database *database, const IdAllocator *allocator, GameQuery query);
/* Once the log is copied, its own room can be used again. */
void database_checkpoint(const Database *database);

#endif
