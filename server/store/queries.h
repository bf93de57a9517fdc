/* The queries for finished games, in SQL that every database here reads. */
#ifndef INAROW_SERVER_STORE_QUERIES_H
#define INAROW_SERVER_STORE_QUERIES_H

#include "server/core/base/archive.h"

/* What follows FROM games, as a new string. $1 is the serial, $2 the end, $3 the limit, and $4 the
 * room or the owner. */
char *queries_text(QueryKind kind);

#endif
