/* The steady clock, less the time in which the process did not run: a stop, a frozen machine or a
 * disk that hangs. No player is charged for that. */
#ifndef INAROW_SERVER_SYSTEM_RUN_CLOCK_H
#define INAROW_SERVER_SYSTEM_RUN_CLOCK_H

#include <stdbool.h>

#include "common/base/millis.h"

/* While games run, the clock must be read at least this often, or it takes the gap for a stall. */
enum { RUN_CLOCK_BEAT_MS = 50, RUN_CLOCK_STALL_MS = 150 };

typedef struct {
    Millis read_at; /* on the steady clock */
    Millis stalled;
} RunClock;

/* `beating` says whether the caller has meant to keep the beat since the last reading. */
static inline Millis run_clock_read(RunClock *clock, Millis steady, bool beating)
{
    if (beating && steady - clock->read_at > RUN_CLOCK_STALL_MS)
        clock->stalled += steady - clock->read_at - RUN_CLOCK_BEAT_MS;
    clock->read_at = steady;
    return steady - clock->stalled;
}

#endif
