/* The data directory, and what must hold of its files before SQLite may touch them. */
#ifndef INAROW_SERVER_STORE_DIRECTORY_H
#define INAROW_SERVER_STORE_DIRECTORY_H

#include <glib.h>

/* Returns a descriptor that keeps other servers out of the directory while it is open, or -1. */
int directory_lock(const char *path, GError **error);
/* The path of the database, which is made if it is missing, as a new string; or NULL. */
char *directory_database(const char *path, GError **error);

#endif
