/* Games and moves as rows, in the order of their tables' columns. */
#ifndef INAROW_SERVER_STORE_ROWS_H
#define INAROW_SERVER_STORE_ROWS_H

#include "server/core/archive.h"
#include "server/store/sql.h"

#define ROWS_WRITE_GAME                                                                            \
    "INSERT OR REPLACE INTO games VALUES "                                                         \
    "(?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)"
#define ROWS_WRITE_MOVE "INSERT INTO live_moves VALUES (NULL,?,?,?,?,?)"
#define ROWS_READ_MOVES "SELECT game, ply, row, col, clock_ms FROM live_moves ORDER BY seq"

bool rows_write_game(sqlite3_stmt *insert, const GameFacts *facts);
bool rows_write_move(sqlite3_stmt *insert, const MoveFact *move);

/* From `SELECT * FROM games`. False, and nothing to free, for a row that makes no sense. */
bool rows_read_game(sqlite3_stmt *select, GameFacts *facts);
MoveFact rows_read_move(sqlite3_stmt *select);

#endif
