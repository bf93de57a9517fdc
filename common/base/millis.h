/* Time as the programs count it. */
#ifndef INAROW_COMMON_BASE_MILLIS_H
#define INAROW_COMMON_BASE_MILLIS_H

#include <stdint.h>

/* A span or a moment, in milliseconds. */
typedef int64_t Millis;
#define MILLIS_NEVER INT64_MAX

#endif
