/* A game as a row of the table `games`. */
#ifndef INAROW_SERVER_STORE_SQLITE_ROWS_H
#define INAROW_SERVER_STORE_SQLITE_ROWS_H

#include "server/store/sqlite/sql.h"

sqlite3_stmt *rows_prepare_write(sqlite3 *db);
/* `rest` is what follows FROM games. */
sqlite3_stmt *rows_prepare_select(sqlite3 *db, const char *rest);

bool rows_write_game(sqlite3_stmt *write, const StoredGame *stored);
/* False, with only the serial and the id left, for a row that makes no sense. A running game comes
 * without its events. */
bool rows_read_game(sqlite3_stmt *select, const IdAllocator *allocator, StoredGame *stored);
/* For a list of finished games. It takes the moves on trust, as replaying many would hold up the
 * loop. */
bool rows_skim_game(sqlite3_stmt *select, const IdAllocator *allocator, StoredGame *stored);

#endif
