/* Tables in SQLite's statements. */
#ifndef INAROW_SERVER_STORE_SQLITE_ROWS_H
#define INAROW_SERVER_STORE_SQLITE_ROWS_H

#include <sqlite3.h>

#include "server/store/columns.h"

sqlite3_stmt *rows_prepare_write(sqlite3 *db, const Table *table);
sqlite3_stmt *rows_prepare_delete(sqlite3 *db, const Table *table);
/* `rest` is what follows the table's name. */
sqlite3_stmt *rows_prepare_select(sqlite3 *db, const Table *table, const char *rest);

/* Runs either of the first two for this row. */
bool rows_run(sqlite3_stmt *statement, const Table *table, const void *row);
Cursor rows_cursor(sqlite3_stmt *select);

#define EVENTS_APPEND "INSERT INTO live_events (events) VALUES (?)"
/* Binds the first parameter, and runs the statement. */
bool rows_append_events(sqlite3_stmt *append, const StoredEvent *events, size_t count);

#endif
