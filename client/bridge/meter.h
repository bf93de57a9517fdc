/* The time that a program takes over an answer. Time in which it wants to run, and other work has
 * the cores, does not count, so a busy machine costs it no game. */
#ifndef INAROW_CLIENT_BRIDGE_METER_H
#define INAROW_CLIENT_BRIDGE_METER_H

#include <stdbool.h>
#include <sys/types.h>

#include "common/base/millis.h"

/* Of a process, with all that it has started. */
typedef struct {
    Millis cpu;
    int64_t memory; /* resident, in bytes */
    bool runnable;
} Usage;

typedef struct {
    pid_t process;
    Millis began;
    Millis looked_at;
    Millis charged; /* until then */
    Usage usage;    /* as of then; all 0 before the first look */
} Meter;

Meter meter_start(pid_t process);

/* The time so far. It must be asked again by meter_next_look(). */
Millis meter_read(Meter *meter);
/* By what has been measured, without the benefit of a guess since the last look. */
bool meter_is_past(Meter *meter, Millis limit);

Millis meter_next_look(const Meter *meter);

#endif
