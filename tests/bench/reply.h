/* Reads a server's lines with strstr, since a parser would make the generator slower than the
 * server. A line that is not as it should be ends the run. */
#ifndef INAROW_TESTS_BENCH_REPLY_H
#define INAROW_TESTS_BENCH_REPLY_H

#include "common/rules/board.h"

/* What follows `start` in the line. */
const char *reply_field(const char *line, const char *start);
/* The line must be this game's state, as `reader` gets it; that is SIDE_NONE for a watcher. */
void reply_check_state(const char *line, const char *id, const Board *board, Side reader);

#endif
