/* Many games at once, played at random over real connections. Every message is checked against
 * the rules; any surprise ends the run. */
#ifndef INAROW_TESTS_BENCH_TABLES_H
#define INAROW_TESTS_BENCH_TABLES_H

#include "common/rules/board.h"

typedef struct {
    int games;
    int size;     /* of the board */
    int watchers; /* of each game */
    gboolean computer;
    gboolean websocket;
    int think_ms;
} Scenario;

typedef struct {
    int64_t moves;
    int64_t games;
    /* In microseconds, from a move being sent until the last of the others has it. */
    GArray *latencies;
} Counts;

typedef struct Tables Tables;

/* Returns with every game started and no move made. */
Tables *tables_open(const Scenario *scenario, uint16_t port);
/* Plays until the moment, in microseconds on the monotonic clock. */
void tables_play(Tables *tables, int64_t until, Counts *counts);
/* Waits until every request has been answered. */
void tables_settle(Tables *tables);
/* Checks that a restarted server has each of the settled games. The tables cannot play on. */
void tables_find_again(Tables *tables, uint16_t port);

#endif
