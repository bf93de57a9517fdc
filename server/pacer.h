/* A commit costs about the same for one move as for fifty. So when requests come thick and fast, a
 * moment's wait for more of them saves most commits. A wait that brings few ends
 * the waiting for a while, since those few peers are only waiting for the server. */
#ifndef INAROW_SERVER_PACER_H
#define INAROW_SERVER_PACER_H

#include <stdbool.h>
#include <stdint.h>

enum { PACER_WAIT_MICROS = 4000 };

typedef struct {
    int64_t reads;        /* as of the last call */
    int64_t window_began; /* in microseconds, like the next */
    int64_t resting_until;
    int64_t window_reads;
    bool gathering;
} Pacer;

/* To be asked after each pass, with the number of reads so far and the time in microseconds. */
bool pacer_should_wait(Pacer *pacer, int64_t reads, int64_t now);

#endif
