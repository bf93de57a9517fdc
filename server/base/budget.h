/* An allowance that refills at a steady rate. Each use books a slice of time, and one may run ahead
 * of the clock by the burst. A budget that starts at zero is full. */
#ifndef INAROW_SERVER_BASE_BUDGET_H
#define INAROW_SERVER_BASE_BUDGET_H

#include <glib.h>

#include "common/base/millis.h"

typedef struct {
    int64_t booked_until; /* in microseconds, like costs and bursts */
} Budget;

/* How long until this cost fits; 0 if it does now. */
static inline Millis budget_wait(const Budget *budget, Millis now, int64_t cost, int64_t burst)
{
    const int64_t excess = MAX(budget->booked_until - now * 1000, 0) + cost - burst;

    return excess > 0 ? (excess + 999) / 1000 : 0;
}

static inline void budget_spend(Budget *budget, Millis now, int64_t cost)
{
    budget->booked_until = MAX(budget->booked_until, now * 1000) + cost;
}

static inline Millis budget_full_at(const Budget *budget)
{
    return (budget->booked_until + 999) / 1000;
}

#endif
