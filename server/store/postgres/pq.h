/* One connection to PostgreSQL, on the event loop. It connects whenever it has something to send.
 */
#ifndef INAROW_SERVER_STORE_POSTGRES_PQ_H
#define INAROW_SERVER_STORE_POSTGRES_PQ_H

#include <event2/event.h>

#include "server/store/columns.h"
#include "server/store/postgres/transaction.h"

typedef struct Pq Pq;

#define PQ_ERROR g_quark_from_static_string("inarow-postgres")

typedef enum {
    PQ_ERROR_LOST,    /* the connection; the call may or may not have been carried out */
    PQ_ERROR_REFUSED, /* nothing was carried out, like the next */
    PQ_ERROR_FENCED,  /* a division by zero, which is how a statement here says that its condition
                         has failed */

} PqError;

/* These may make further calls, but must not reset or free the connection. */
typedef struct {
    void (*row)(void *argument, int statement, const Cursor *cursor); /* optional */
    void (*done)(void *argument, const GError *error);
    void *argument;
} PqCall;

/* The message never quotes it. */
bool pq_check_uri(const char *uri, GError **error);

/* After so much silence, it counts as lost. */
Pq *pq_new(struct event_base *base, const char *uri, Millis patience);
/* Both end the calls that are open, as lost. */
void pq_reset(Pq *pq);
void pq_free(Pq *pq);
/* It takes over the transaction. Calls run in order, and none ends before this returns. */
void pq_run(Pq *pq, Transaction *transaction, PqCall call);

#endif
