/* The steady clock, less the time in which the process did not run: a stop, a frozen machine or a
 * disk that hangs. No player is charged for that. */
#ifndef INAROW_SERVER_SYSTEM_RUN_CLOCK_H
#define INAROW_SERVER_SYSTEM_RUN_CLOCK_H

#include <stdbool.h>

#include "common/base/millis.h"

/* While games run, the clock must be read at least this often, or it takes the gap for a stall. */
enum { RUN_CLOCK_BEAT_MS = 50, RUN_CLOCK_SLOW_BEAT_MS = 1000, RUN_CLOCK_LATE_MS = 100 };

typedef struct {
    Millis read_at; /* on the steady clock */
    Millis stalled;
} RunClock;

/* `beat` is how often the caller has meant to read it since the last reading, or 0. */
static inline Millis run_clock_read(RunClock *clock, Millis steady, Millis beat)
{
    if (beat > 0 && steady - clock->read_at > beat + RUN_CLOCK_LATE_MS)
        clock->stalled += steady - clock->read_at - beat;
    clock->read_at = steady;
    return steady - clock->stalled;
}

#endif
