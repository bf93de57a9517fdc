/* The formats of the database, each as the step from the one before, in SQLite's dialect. A new
 * database takes all. */
#ifndef INAROW_SERVER_STORE_FORMATS_H
#define INAROW_SERVER_STORE_FORMATS_H

enum { STORE_FORMAT = 3 };

extern const char *const FORMAT_STEPS[STORE_FORMAT];

/* The games that were hardly played: of one move at most, or given up against the computer within a
 * few. Two moves take at least 13 characters, and one at most 9; five take at least 31. */
#define SQL_UNPLAYED                                                                               \
    "(length(moves) < 13 OR (length(moves) < 31 AND reason IN ('resign', 'aborted') AND "          \
    "coalesce(x_computer, o_computer) IS NOT NULL))"

/* An invitation outside a room is its players' own affair. */
#define SQL_IN_HISTORY "ended_ms IS NOT NULL AND (room IS NOT NULL OR NOT invitation)"

/* 1 for a game that only its players see in a profile. What counts for a rating is there for all.
 */
#define SQL_PRIVATE "(invitation * (1 - coalesce(rated, 0)))"

#endif
