/* The tournaments in memory: all that are open or running, and the last few that have ended or been
 * looked at. */
#ifndef INAROW_SERVER_CORE_TOURNAMENTS_CALENDAR_H
#define INAROW_SERVER_CORE_TOURNAMENTS_CALENDAR_H

#include "server/base/archive.h"
#include "server/core/tournaments/tournament.h"

typedef struct Tournaments {
    GHashTable *by_serial;
    GQueue live; /* oldest first, like the next */
    GQueue ended;
} Tournaments;

Tournaments *calendar_new(void);
void calendar_free(Tournaments *calendar);
Tournament *calendar_add(Hub *hub, const StoredTournament *stored);
/* Adds those in the rows, whose entrants and fixtures must come by number. */
void calendar_add_rows(Hub *hub, const Rows *rows);
void calendar_note_end(Hub *hub, Tournament *tournament);
void calendar_store_again(Hub *hub);

/* NULL if it is not in memory. */
Tournament *calendar_get(const Hub *hub, Serial serial);
/* 0 for a text that is no id. */
Serial calendar_serial(const Hub *hub, const char *id);
/* As lookup_game() does. */
Lookup calendar_look_up(Hub *hub, Peer *peer, const char *id, Tournament **tournament);

#endif
