/* Reads the live games, and replays their events through the rules. Nothing is written. */
#ifndef INAROW_SERVER_STORE_SQLITE_RECOVERY_H
#define INAROW_SERVER_STORE_SQLITE_RECOVERY_H

#include "server/store/sqlite/sql.h"

/* Fills in the games and the sanctions. A damaged game is named in the log and left where it is. */
bool recovery_read(sqlite3 *db, Recovered *recovered, GError **error);
void recovery_clear(Recovered *recovered);

#endif
