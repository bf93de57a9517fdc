/* A tournament in memory: what is stored of it, what follows from that, and who is with it now. */
#ifndef INAROW_SERVER_CORE_TOURNAMENTS_TOURNAMENT_H
#define INAROW_SERVER_CORE_TOURNAMENTS_TOURNAMENT_H

#include "common/tournament/systems.h"
#include "server/core/games/game.h"

typedef struct Entrant {
    StoredEntrant stored;
    Peer *peer;
    Game *game; /* the one that runs, and its fixture */
    int fixture;
    Side first_seat; /* in that game, before its opening has settled the colours */
    GQueue waiting;  /* the numbers of its fixtures that have not started, in order */
    Millis rested_at;
    Contender record; /* its last opponent is an entrant's number */
    int fixture_count;
} Entrant;

typedef struct Tournament {
    StoredTournament stored;
    char id[ID_LENGTH + 1];
    GPtrArray *entrants; /* by number, like the next */
    GArray *fixtures;
    GHashTable *by_digest;
    GQueue followers;
    int running; /* games, like the next two */
    int done;
    int records;
    int pairings;
    bool in_break;      /* a Swiss round is over, and the next is not paired yet */
    Millis restored_at; /* or 0 */
    bool has_news;      /* for the followers of an open one */
    Millis told_at;
    Millis deserted_at;  /* or MILLIS_NEVER */
    GArray *barred;      /* as StoredEntrant, those who were removed while it was open */
    uint64_t last_batch; /* once it has ended: the journal's, which stores that */
    Deadline deadline;
    GList link;
} Tournament;

Tournament *tournament_new(const Hub *hub, const StoredTournament *stored);
void tournament_free(Tournament *tournament);
Entrant *tournament_add_entrant(Tournament *tournament, const StoredEntrant *stored);
/* Only before any fixture. The last entrant takes its number. */
void tournament_drop_entrant(Hub *hub, Tournament *tournament, Entrant *entrant);
/* Keeps its account, or else its name, from entering again. */
void tournament_bar(Hub *hub, Tournament *tournament, const Entrant *entrant);
/* It counts at once if it has an outcome. */
void tournament_add_fixture(Tournament *tournament, const Fixture *fixture);
/* Gives it the outcome, counts that, and notes it for the store. */
void tournament_decide(Hub *hub, Tournament *tournament, Fixture *fixture, Outcome outcome);
/* Takes it out of its entrants' queues. */
void tournament_unqueue(const Tournament *tournament, const Fixture *fixture);

static inline Entrant *tournament_entrant(const Tournament *tournament, int number)
{
    return tournament->entrants->pdata[number];
}

static inline Fixture *tournament_fixture(const Tournament *tournament, int number)
{
    return &g_array_index(tournament->fixtures, Fixture, number);
}

static inline bool tournament_is_live(const Tournament *tournament)
{
    return tournament->stored.stage <= STAGE_RUNNING;
}

static inline bool entrant_is_in(const Entrant *entrant)
{
    return entrant->stored.presence == PRESENCE_IN;
}

static inline int tournament_round_robin_games(const Tournament *tournament)
{
    const int count = (int)tournament->entrants->len;

    return count * (count - 1) / 2 * tournament->stored.games;
}

#endif
