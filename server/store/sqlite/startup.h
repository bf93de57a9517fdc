/* From a file that may be new, old, restored or damaged to a database that is ready. */
#ifndef INAROW_SERVER_STORE_SQLITE_STARTUP_H
#define INAROW_SERVER_STORE_SQLITE_STARTUP_H

#include "server/store/sqlite/database.h"

/* On failure the database is closed, and nothing is left to free. */
bool startup_run(Database *database, const StoreSetup *setup, Recovered *recovered, GError **error);

#endif
