/* Events as they are stored. A commit appends those of all running games as one row of live_moves,
 * since SQLite's cost is by the row. A finished game has its whole log in its own row. */
#ifndef INAROW_SERVER_STORE_SQLITE_EVENTS_H
#define INAROW_SERVER_STORE_SQLITE_EVENTS_H

#include "server/store/sqlite/sql.h"

#define EVENTS_APPEND "INSERT INTO live_moves (moves, events) VALUES (?, ?)"

/* Binds the first two parameters, and runs the statement. */
bool events_append(sqlite3_stmt *append, const StoredEvent *events, size_t count);
/* Adds the events in the present row's first two columns to an array of StoredEvent. False for a
 * row that is no list of events. */
bool events_read(sqlite3_stmt *select, GArray *events);

GByteArray *events_pack_log(const GameLog *log);
/* False for bytes that are no log. The events are not checked against the rules. */
bool events_unpack_log(const uint8_t *bytes, size_t size, GameLog *log);

#endif
