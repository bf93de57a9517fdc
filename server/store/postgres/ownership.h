/* The store on PostgreSQL, for as long as this server holds the lease. */
#ifndef INAROW_SERVER_STORE_POSTGRES_OWNERSHIP_H
#define INAROW_SERVER_STORE_POSTGRES_OWNERSHIP_H

#include "server/store/postgres/lease.h"
#include "server/store/store.h"

typedef struct Ownership Ownership;

/* It begins to read what is live. */
Ownership *ownership_new(Lease *lease);
/* After lease_abandon(). It answers the calls that are open. */
void ownership_free(Ownership *self);
/* True once, when all has been read. */
bool ownership_take_recovered(Ownership *self, Recovered *recovered);
bool ownership_has_failed(const Ownership *self);

Archive ownership_archive(Ownership *self);
const StoreStats *ownership_stats(const Ownership *self);
void ownership_maintain(Ownership *self, const Retention *retention);

#endif
