/* Where and how libpq is to connect. */
#ifndef INAROW_SERVER_STORE_POSTGRES_DIAL_H
#define INAROW_SERVER_STORE_POSTGRES_DIAL_H

#include <libpq-fe.h>

#include "common/base/millis.h"

typedef struct {
    int hosts;
    Millis timeout; /* for one of several hosts */
} DialPlan;

/* Begins to connect, without blocking. */
PGconn *dial_start(const char *uri, DialPlan *plan);
/* libpq itself goes on after a host that refuses, but never after one that is silent. From now on,
 * every connection of this process begins with the next. */
void dial_pass_over_host(void);

#endif
