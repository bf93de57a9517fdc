/* The room on the disk, and a file that only holds some. Deleting games takes room too, and on a
 * full disk that file gives it. */
#ifndef INAROW_SERVER_STORE_SQLITE_RESERVE_H
#define INAROW_SERVER_STORE_SQLITE_RESERVE_H

#include <stdbool.h>
#include <stdint.h>

/* Makes the file, if it is missing and the disk can well spare it. */
void reserve_keep(const char *database);
/* False if there was none. */
bool reserve_release(const char *database);

/* The free bytes beyond a margin for the write-ahead log; negative within it. INT64_MAX if the disk
 * does not say. */
int64_t reserve_spare_bytes(const char *database);

#endif
