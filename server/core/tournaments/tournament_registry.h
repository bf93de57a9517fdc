/* The tournaments in memory: all that are open or running, and the last few that have ended or been
 * looked at. */
#ifndef INAROW_SERVER_CORE_TOURNAMENTS_TOURNAMENT_REGISTRY_H
#define INAROW_SERVER_CORE_TOURNAMENTS_TOURNAMENT_REGISTRY_H

#include "server/base/archive.h"
#include "server/core/tournaments/tournament.h"

typedef struct Tournaments {
    GHashTable *by_serial;
    GQueue live; /* oldest first, like the next */
    GQueue ended;
} Tournaments;

Tournaments *tournament_registry_new(void);
void tournament_registry_free(Tournaments *registry);
Tournament *tournament_registry_add(Hub *hub, const StoredTournament *stored);
/* Adds those in the rows, whose entrants and fixtures must come by number. */
void tournament_registry_add_rows(Hub *hub, const Rows *rows);
void tournament_registry_note_end(Hub *hub, Tournament *tournament);
void tournament_registry_store_again(Hub *hub);

/* NULL if it is not in memory. */
Tournament *tournament_registry_get(const Hub *hub, Serial serial);
/* 0 for a text that is no id. */
Serial tournament_registry_serial(const Hub *hub, const char *id);
/* As lookup_game() does. */
Lookup tournament_registry_look_up(Hub *hub, Peer *peer, const char *id, Tournament **tournament);

#endif
