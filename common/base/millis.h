/* Time as the programs count it. */
#ifndef INAROW_COMMON_BASE_MILLIS_H
#define INAROW_COMMON_BASE_MILLIS_H

#include <glib.h>
#include <stdint.h>

/* A span or a moment, in milliseconds. */
typedef int64_t Millis;
#define MILLIS_NEVER INT64_MAX

static inline Millis millis_steady(void)
{
    return g_get_monotonic_time() / 1000;
}

#endif
