/* A file that only holds room. Deleting games takes room too, and on a full disk this gives it. */
#ifndef INAROW_SERVER_STORE_SQLITE_RESERVE_H
#define INAROW_SERVER_STORE_SQLITE_RESERVE_H

#include <stdbool.h>

/* Makes the file, if it is missing and the disk can well spare it. */
void reserve_keep(const char *database);
/* False if there was none. */
bool reserve_release(const char *database);

#endif
