/* Sweeps the events of ended games out of live_events, and deletes old games, on a connection of
 * its own. */
#ifndef INAROW_SERVER_STORE_POSTGRES_MAINTENANCE_H
#define INAROW_SERVER_STORE_POSTGRES_MAINTENANCE_H

#include "server/store/postgres/lease.h"
#include "server/store/store.h"

typedef struct PostgresMaintenance PostgresMaintenance;

/* It keeps the size and the deletions in the stats. */
PostgresMaintenance *maintenance_new(Lease *lease, StoreStats *stats);
void maintenance_free(PostgresMaintenance *self);
/* A game counts as live from before its first commit until after its last. */
void maintenance_note_game(PostgresMaintenance *self, Serial serial, bool live);
void maintenance_note_events(PostgresMaintenance *self, size_t count);
/* Starts a step if one is due. */
void maintenance_tend(PostgresMaintenance *self, const Retention *retention);

#endif
