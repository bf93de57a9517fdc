/* The queries for finished games, and for a tournament's rows. */
#ifndef INAROW_SERVER_STORE_SQLITE_QUERIES_H
#define INAROW_SERVER_STORE_SQLITE_QUERIES_H

#include "server/base/archive.h"

/* What follows FROM games, as a new string. ?1 is the serial, ?2 the end, ?3 the limit, and ?4 the
 * text or the owner. */
char *queries_text(QueryKind kind);

/* What follows the name of a table from ROW_TOURNAMENT on, for the rows of tournament ?1. */
const char *queries_of_tournament(QueryKind query, RowKind kind);

#endif
