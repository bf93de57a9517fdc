/* The core of the server: a state machine without sockets, files, clock or randomness. Every input
 * only queues work. hub_pass() does it, stores what changed, and only then speaks. */
#ifndef INAROW_SERVER_CORE_HUB_H
#define INAROW_SERVER_CORE_HUB_H

#include <stdarg.h>

#include "server/core/archive.h"

typedef struct Hub Hub;
typedef struct Peer Peer;

typedef struct {
    Millis steady; /* never goes back */
    Millis wall;   /* since 1970; only for records */
} Moment;

typedef struct {
    Millis fill_after;
    Millis grace;
    Millis keep_unattended;
    Millis turn_timeout; /* 0 for none, like the next two */
    Millis idle_timeout;
    int64_t rate_limit;
    Millis think;
    int64_t max_connections;
    int64_t max_games;
    int64_t max_per_address;
} Policy;

typedef enum { LOG_LEVEL_ERROR, LOG_LEVEL_WARN, LOG_LEVEL_INFO, LOG_LEVEL_DEBUG } LogLevel;

/* Names a search. Its number is never used twice. */
typedef struct {
    char game[ID_LENGTH + 1];
    uint64_t number;
} Ticket;

/* Peers with the same key share the limits for one address. */
typedef struct {
    uint8_t bytes[16];
} OriginKey;

/* What the core needs of the world. A port may call the inputs below, but never hub_pass(). */
typedef struct {
    void *context;
    void (*deliver)(void *handle, const char *bytes, size_t length);
    /* The last call for this handle. Its Peer is gone. */
    void (*close)(void *handle);
    void (*set_reading)(void *handle, bool reading);
    /* False where the peer can tell its friend the address as well as the server could. */
    bool (*invite_address)(void *handle, Form form, InviteAddress *invite_address);
    const char *(*describe)(void *handle);
    void (*entropy)(void *context, uint8_t *bytes, size_t length);
    void (*search)(void *context, Ticket ticket, const Board *board, Millis budget, uint64_t seed);
    void (*cancel)(void *context, Ticket ticket);
    void (*log)(LogLevel level, const char *format, va_list arguments);
} Ports;

typedef enum {
    REFUSAL_CONNECTIONS,
    REFUSAL_ADDRESS,
    REFUSAL_GAMES,
    REFUSAL_RATE,
    REFUSAL_UNATTENDED,
    REFUSAL_IDLE,
    REFUSAL_HTTP,
    REFUSAL_LONG_LINE,
    REFUSAL_PAUSED,
    REFUSAL_SLOW_READER,
    REFUSAL_DESCRIPTORS,
    REFUSAL_HANDSHAKE,
    REFUSAL_KINDS,
} Refusal;

typedef struct {
    bool paused;
    int64_t connections;
    int64_t games[STATUS_OVER + 1]; /* those in memory */
    int64_t moves;
    int64_t results[REASON_NONE];
    int64_t refusals[REFUSAL_KINDS];
} HubStats;

typedef struct {
    Policy policy;
    Ports ports;
    Archive archive;
    IdAllocator allocator;
    uint64_t seed; /* for the computer's moves only */
    Moment now;
} HubSetup;

Hub *hub_new(const HubSetup *setup);
/* Takes over a live game from the store. */
void hub_restore(Hub *hub, const StoredGame *stored);
void hub_set_policy(Hub *hub, const Policy *policy);
/* Stores what it can, says bye, and closes every peer. Games stay as they are. */
void hub_shut_down(Hub *hub);
/* Stores and says nothing. */
void hub_free(Hub *hub);

/* Greets a connection at once. A refused one is told why, and closed, and the answer is NULL.
 * A trusted one has no origin. */
Peer *hub_admit(Hub *hub, void *handle, const OriginKey *origin);
void hub_receive(Hub *hub, Peer *peer, const char *bytes, size_t length);
/* The peer sends no more, but still listens. */
void hub_end_input(Hub *hub, Peer *peer);
void hub_hang_up(Hub *hub, Peer *peer);
/* While a peer is far behind with reading, its requests wait. */
void hub_set_congested(Hub *hub, Peer *peer, bool congested);
void hub_search_done(Hub *hub, Ticket ticket, Cell cell);

void hub_pass(Hub *hub, Moment now);
/* When, on the steady clock, a pass is due even if nothing comes in. It may be in the past. */
Millis hub_next_pass(const Hub *hub);

const HubStats *hub_stats(const Hub *hub);
void hub_count_refusal(Hub *hub, Refusal refusal);
/* Whether no peer, game, deadline, room or address is left in memory. */
bool hub_is_empty(const Hub *hub);

#endif
