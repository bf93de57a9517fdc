/* A game as a row, in the order of the table's columns. */
#ifndef INAROW_SERVER_STORE_ROWS_H
#define INAROW_SERVER_STORE_ROWS_H

#include "server/core/archive.h"
#include "server/store/sql.h"

#define ROWS_WRITE_GAME                                                                            \
    "INSERT OR REPLACE INTO games VALUES "                                                         \
    "(?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)"

bool rows_write_game(sqlite3_stmt *insert, const StoredGame *stored);

/* From `SELECT * FROM games`. False, and nothing to free, for a row that makes no sense. */
bool rows_read_game(sqlite3_stmt *select, const IdAllocator *allocator, StoredGame *stored);

#endif
