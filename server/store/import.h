/* Copies the SQLite store in a data directory into an empty PostgreSQL database. */
#ifndef INAROW_SERVER_STORE_IMPORT_H
#define INAROW_SERVER_STORE_IMPORT_H

#include <glib.h>
#include <stdbool.h>

/* All or nothing. The directory stays as it is. Adds a line on what it has copied. */
bool import_run(const char *directory, const char *database, GString *report, GError **error);

#endif
