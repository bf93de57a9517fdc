/* The core's own data: peers, games and the hub that holds them. Only server/core includes this. */
#ifndef INAROW_SERVER_CORE_WORLD_H
#define INAROW_SERVER_CORE_WORLD_H

#include "common/base/i18n.h"
#include "common/base/rng.h"
#include "common/protocol/framing.h"
#include "server/core/deadline.h"
#include "server/core/hub.h"
#include "server/core/secrets.h"

typedef struct Game Game;
typedef struct Journal Journal;
typedef struct Lobby Lobby;
typedef struct Origin Origin;
typedef struct Outbox Outbox;
typedef struct Queue Queue;

/* Why a peer's next request has to wait. */
typedef enum { HOLD_NONE, HOLD_RATE, HOLD_HINT } Hold;

struct Peer {
    void *handle;
    Origin *origin; /* NULL if it is trusted */
    Framer in;
    GString *out; /* only while it has something unsent */
    char *name;   /* a GRefString */
    Lang lang;
    Form form;

    Game *game;
    Side side; /* SIDE_NONE for a watcher */
    Token token;
    bool owes_token;  /* its next state carries the token */
    bool shown_token; /* in the text form, in this game */
    bool owes_prompt;

    bool has_asked;
    bool reading;
    bool congested;
    bool hung_up;
    bool closing;
    Hold hold;
    char *held_id; /* of the hint that it waits for */
    Millis active_at;
    int64_t rate_paid_until; /* in microseconds */
    Deadline deadline;

    GList link;       /* in hub->peers */
    GList ready_link; /* in hub->ready; its data is NULL while it is not */
    GList watch_link;
};

/* The time that the side to move has used on this move. */
typedef struct {
    Millis spent;
    Millis since; /* MILLIS_NEVER while it stands */
} Stopwatch;

struct Game {
    StoredGame stored;
    Peer *peers[2];
    GQueue watchers;
    Offer offer;
    Serial rematch;  /* the game that followed, if that began while this one was in memory */
    uint64_t search; /* the number of the ticket that it waits for, or 0 */

    Stopwatch stopwatch;
    Millis opened_at;
    Millis attended_at; /* when the number of connected players last changed */
    Deadline deadline;
    bool dormant; /* restored, and no player has been back yet */

    bool unsaved;
    bool pending_free; /* to be freed after the commit, unless someone has come to it by then */
    Side wanted_seat;
    Queue *queue; /* where it waits to be paired, or NULL */
    GList queue_link;
    Origin *left_by; /* the address that left it unattended, or NULL */
    GList unattended_link;
};

typedef struct {
    Ticket ticket;
    Cell cell;
} SearchResult;

struct Hub {
    Policy policy;
    Ports ports;
    HubStats stats;
    Rng rng;
    char *guest_name;

    Millis now; /* the steady clock, less the pauses */
    Millis wall;
    Millis paused_for;
    Millis retry_at;

    GQueue peers;
    GQueue ready;      /* peers that may have work */
    GHashTable *games; /* by id */
    GPtrArray *pending_free;
    GHashTable *origins;
    DeadlineHeap *deadlines;
    GArray *search_results;
    uint64_t searches;
    Lobby *lobby;
    Journal *journal;
    Outbox *outbox;
};

void world_log(const Hub *hub, LogLevel level, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Gives the peer a turn in the next pass. */
void world_wake(Hub *hub, Peer *peer);

#endif
