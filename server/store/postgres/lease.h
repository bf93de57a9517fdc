/* The one row that says which server owns the games. Each new holder has a higher epoch, and every
 * write begins by locking that row in its own epoch. So a server that has been replaced can write
 * nothing. Only pruning runs without that lock. */
#ifndef INAROW_SERVER_STORE_POSTGRES_LEASE_H
#define INAROW_SERVER_STORE_POSTGRES_LEASE_H

#include "server/store/postgres/pq.h"

typedef struct {
    struct event_base *base;
    char *uri;
    Pq *pq;
    Millis span;
    char *name; /* of this run of this server */
    char *address;
    bool has_schema;
    bool failing;    /* the database cannot be reached */
    GError *refusal; /* one that will not pass */
    int busy;        /* calls that are open */
    Millis asked_at; /* on the steady clock, like the other moments */

    int64_t epoch;     /* 0 unless this server holds it */
    Millis renewed_at; /* when the last renewal that has succeeded was sent */
    bool serving;
    bool releasing;

    char *holder; /* the address of another server that serves, or NULL */
    char *expiry;
    char *secret;
    Millis heard_at; /* when the question to which those three are the answer was sent */
    int renewals;    /* that this holder has been seen to make */
} Lease;

void lease_init(Lease *lease, struct event_base *base, const char *uri, const char *address,
                Millis span);
void lease_clear(Lease *lease);

/* Renews it, or looks who has it and takes it if it has run out. False if the database is of no
 * use. */
bool lease_tend(Lease *lease, bool eager, GError **error);
/* By this server's own clock it ends before it does by the database's. */
bool lease_is_held(const Lease *lease);
/* The other servers may come now. */
void lease_serve(Lease *lease);
/* A transaction that begins by locking or renewing the lease, and fails if another server has it.
 */
Transaction *lease_begin_write(const Lease *lease);
/* Runs such a transaction. Any error but a refusal means that the lease is lost. */
void lease_write(Lease *lease, Transaction *transaction, PqCall call);
void lease_release(Lease *lease);
/* Ends the open calls. It runs out, unless this server takes it again. */
void lease_abandon(Lease *lease);

#endif
