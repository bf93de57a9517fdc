/* The operator's bans and silences, as rows. */
#ifndef INAROW_SERVER_STORE_SQLITE_SANCTION_ROWS_H
#define INAROW_SERVER_STORE_SQLITE_SANCTION_ROWS_H

#include "server/store/sqlite/sql.h"

/* Replaces them all. To be called inside a transaction. */
bool sanction_rows_write(sqlite3 *db, const GArray *sanctions);
/* Adds to an array of Sanction. */
bool sanction_rows_read(sqlite3 *db, GArray *sanctions, GError **error);

#endif
