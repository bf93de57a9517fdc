/* The queries for finished games, in SQL that every database here reads. */
#ifndef INAROW_SERVER_STORE_QUERIES_H
#define INAROW_SERVER_STORE_QUERIES_H

#include "server/core/base/archive.h"

/* What follows FROM games, as a new string. $1 is the serial, $2 the end, $3 the limit, and $4 the
 * room or the owner. */
char *queries_text(QueryKind kind);

/* What follows the name of a table from ROW_TOURNAMENT on, for the rows of tournament $1. */
const char *queries_of_tournament(RowKind kind);

/* A finished tournament is kept as long as any game that ended before it did. This is the oldest
 * that has outlived them all, and that ended before $1. */
#define QUERY_OUTLIVED_TOURNAMENT                                                                  \
    "SELECT serial FROM tournaments WHERE ended_ms < $1 AND ended_ms < coalesce((SELECT "          \
    "min(ended_ms) FROM games), $1) ORDER BY ended_ms LIMIT 1"
/* It takes that serial three times. */
#define DELETE_TOURNAMENT                                                                          \
    "DELETE FROM fixtures WHERE tournament = %" G_GINT64_FORMAT                                    \
    "; DELETE FROM entrants WHERE tournament = %" G_GINT64_FORMAT                                  \
    "; DELETE FROM tournaments WHERE serial = %" G_GINT64_FORMAT ";"

#endif
