/* Sweeps the events of ended games out of live_moves, and deletes old games, on a connection of its
 * own. */
#ifndef INAROW_SERVER_STORE_POSTGRES_JANITOR_H
#define INAROW_SERVER_STORE_POSTGRES_JANITOR_H

#include "server/store/postgres/lease.h"
#include "server/store/store.h"

typedef struct Janitor Janitor;

/* It keeps the size and the deletions in the stats. */
Janitor *janitor_new(Lease *lease, StoreStats *stats);
void janitor_free(Janitor *self);
/* A game counts as live from before its first commit until after its last. */
void janitor_note_game(Janitor *self, Serial serial, bool live);
void janitor_note_events(Janitor *self, size_t count);
/* Starts a step if one is due. */
void janitor_tend(Janitor *self, const Retention *retention);

#endif
