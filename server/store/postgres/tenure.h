/* The store on PostgreSQL, for as long as this server holds the lease. */
#ifndef INAROW_SERVER_STORE_POSTGRES_TENURE_H
#define INAROW_SERVER_STORE_POSTGRES_TENURE_H

#include "server/store/postgres/lease.h"
#include "server/store/store.h"

typedef struct Tenure Tenure;

/* It begins to read what is live. */
Tenure *tenure_new(Lease *lease);
/* After lease_abandon(). It answers the calls that are open. */
void tenure_free(Tenure *self);
/* True once, when all has been read. */
bool tenure_take_recovered(Tenure *self, Recovered *recovered);
bool tenure_has_failed(const Tenure *self);

Archive tenure_archive(Tenure *self);
const StoreStats *tenure_stats(const Tenure *self);
void tenure_maintain(Tenure *self, const Retention *retention);

#endif
