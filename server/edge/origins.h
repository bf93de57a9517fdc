/* What each address holds and has used. Its budgets outlast its connections, so that coming back
 * renews none. All trusted addresses share one origin, which has no limits. */
#ifndef INAROW_SERVER_EDGE_ORIGINS_H
#define INAROW_SERVER_EDGE_ORIGINS_H

#include "server/base/budget.h"
#include "server/edge/context.h"

/* SHARE_COMPLAINTS pays for a line of the log, or a handshake that serves only to say no. */
typedef enum {
    SHARE_WORK,
    SHARE_GAMES,
    SHARE_CHAT,
    SHARE_COMPLAINTS,
    SHARE_PASSWORDS,
    SHARE_REGISTRATIONS,
    SHARE_BYTES,
    SHARES
} Share;

typedef struct Origin {
    Prefix network;
    uint64_t number; /* 0 for the trusted one */
    int64_t connections;
    int jobs[JOB_CLASSES];
    GQueue unattended; /* the games that it has left, oldest first */
    Budget budgets[SHARES];
    int64_t work_micros; /* for the operator; it is halved each minute from the next on */
    Millis work_since;
    Deadline deadline; /* when to forget it */

    GQueue ready[RANKS]; /* these are the scheduler's */
    GList turn_link;
    Deadline rested;
    Millis reported_at;
} Origin;

typedef struct Origins {
    GHashTable *untrusted;
    Origin trusted;
    uint64_t last_number;
    GQueue turns; /* those with work that they can afford */
} Origins;

/* A game's place among those that an address has left unattended. */
typedef struct {
    Origin *origin; /* NULL while it is attended */
    GList link;
} Unattended;

Origins *origins_new(void);
void origins_free(Origins *origins);

int64_t origins_connections(const Edge *edge, const Endpoint *endpoint);
/* Counts one more connection. With a NULL endpoint it is trusted. */
Origin *origins_enter(Edge *edge, const Endpoint *endpoint);
void origins_exit(Edge *edge, Origin *origin);

/* Returns the address's oldest unattended game if it now has too many, else NULL. */
Unattended *origins_add_unattended(const Edge *edge, Origin *origin, Unattended *game);
void origins_remove_unattended(Edge *edge, Unattended *game);

/* How long until the address can afford so many units; 0 if it can now. A unit is a game, a line of
 * chat, a stored byte, or a microsecond of work. */
Millis origins_wait(const Edge *edge, const Origin *origin, Share share, int64_t units);
void origins_spend(const Edge *edge, Origin *origin, Share share, int64_t units);
/* Work that it has paid for at another server. */
void origins_note_work(const Edge *edge, Origin *origin, int64_t micros);
/* Spends one unit, if it can afford that now. */
bool origins_try(const Edge *edge, Origin *origin, Share share);
int64_t origins_burst(Share share);
int64_t origins_recent_work(const Edge *edge, const Origin *origin);

static inline bool origin_is_trusted(const Origin *origin)
{
    return origin->number == 0;
}

#endif
