/* What all parts of the core share: the time, the settings, the ports, and a pointer to each part,
 * whose struct is its own. */
#ifndef INAROW_SERVER_CORE_BASE_CONTEXT_H
#define INAROW_SERVER_CORE_BASE_CONTEXT_H

#include "common/base/rng.h"
#include "server/base/deadline.h"
#include "server/base/policy.h"
#include "server/base/ports.h"
#include "server/base/stats.h"
#include "server/core/base/journal.h"
#include "server/edge/context.h"

typedef enum {
    COMMIT_CLOSED, /* the store is not open yet */
    COMMIT_IDLE,
    COMMIT_UNDER_WAY,
    COMMIT_DONE,
    COMMIT_FAILED,
} CommitPhase;

struct Game;

struct Hub {
    Policy policy;
    Ports ports;
    Archive archive;
    HubStats stats;
    Rng rng;

    Millis now; /* the steady clock, less the pauses */
    Millis wall;
    Millis started; /* since 1970 */
    Millis paused_for;
    Millis retry_at;
    CommitPhase commit;
    Millis commit_began;
    guint games_to_free; /* those that were released when that commit began */

    DeadlineHeap *deadlines;
    Journal *journal;
    guint harmless_from; /* outbox_count() before a request that revealed nothing; or G_MAXUINT */
    size_t rows_before_requests; /* in the journal, in this pass */
    Edge *edge;
    uint64_t last_peer;
    GQueue fetches;
    GQueue feeds; /* those with watchers to serve */
    Millis fed_at;
    GArray *search_results;
    uint64_t last_job;
    GArray *sanctions;
    GArray *reports;             /* of StoredReport, oldest first */
    GHashTable *visitors;        /* from a visitor's id to the number of its connections */
    int64_t further_connections; /* of those, beyond each one's first */
    struct Sender *sender;
    struct Accounts *accounts;
    GHashTable *guesses;
    struct Ratings *ratings;
    GHashTable *jobs; /* those that peers wait for, by number */
    int job_counts[JOB_CLASSES];
    struct Tournaments *tournaments;
    /* By these, tournaments hear of the layers below them. */
    void (*on_tournament_game_end)(Hub *hub, struct Game *game);
    void (*on_follower_gone)(Hub *hub, Peer *peer);
    struct Lobby *lobby;
    struct Registry *registry;
    struct Correspondence *correspondence;
};

void context_log(const Hub *hub, LogLevel level, const char *format, ...) G_GNUC_PRINTF(3, 4);
void context_log_kept(const Hub *hub, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
