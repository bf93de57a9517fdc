/* The data directory. */
#ifndef INAROW_SERVER_STORE_DIRECTORY_H
#define INAROW_SERVER_STORE_DIRECTORY_H

#include <glib.h>

/* Returns a descriptor that keeps other servers out of the directory while it is open, or -1. */
int directory_lock(const char *path, GError **error);
/* The path of the database, as a new string. */
char *directory_database(const char *path);

#endif
