/* A commit costs about the same for one move as for fifty. So when requests come thick and fast, a
 * moment's wait for more of them saves most commits. A lightly loaded server never waits, and nor
 * does one whose few peers are only waiting for it. */
#ifndef INAROW_SERVER_PACER_H
#define INAROW_SERVER_PACER_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t reads;        /* as of the last call */
    int64_t window_began; /* in microseconds, like the next */
    int64_t resting_until;
    int64_t window_reads;
    bool gathering;
} Pacer;

/* To be called after each pass, with the number of reads so far. */
void pacer_wait(Pacer *pacer, int64_t reads);

#endif
