/* The formats of the database, each as the step from the one before. A new database takes all. */
#ifndef INAROW_SERVER_STORE_SQLITE_FORMATS_H
#define INAROW_SERVER_STORE_SQLITE_FORMATS_H

#include <sqlite3.h>

#include "server/store/store.h"

/* Brings it from that format to the next, inside the caller's transaction. */
bool formats_step(sqlite3 *db, int from);

/* An invitation outside a room is its players' own affair. */
#define SQL_IN_HISTORY "ended_ms IS NOT NULL AND (room IS NOT NULL OR NOT invitation)"

/* 1 for a game that only its players see in a profile. What counts for a rating is there for all.
 */
#define SQL_PRIVATE "(invitation * (1 - coalesce(rated, 0)))"

#endif
