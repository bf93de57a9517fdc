/* What the core needs of the world. A port may call the hub's inputs, but never hub_pass(). */
#ifndef INAROW_SERVER_CORE_BASE_PORTS_H
#define INAROW_SERVER_CORE_BASE_PORTS_H

#include <stdarg.h>

#include "common/protocol/messages/lobby.h"
#include "common/rules/judgement.h"
#include "server/core/base/stored.h"

typedef struct Hub Hub;
typedef struct Peer Peer;

typedef struct {
    Millis steady; /* never goes back */
    Millis wall;   /* since 1970; only for records */
} Moment;

typedef enum { LOG_LEVEL_ERROR, LOG_LEVEL_WARN, LOG_LEVEL_INFO, LOG_LEVEL_DEBUG } LogLevel;

/* Names a search. Its number is never used twice. */
typedef struct {
    char game[ID_LENGTH + 1];
    uint64_t number;
} Ticket;

typedef struct {
    Ticket ticket;
    const Board *board;
    Millis budget;
    uint64_t seed;
    Level level;
    bool pressed;   /* by the clock, so even a level of fixed strength keeps to the budget */
    uint64_t owner; /* stands for the address that it is for; 0 if that is trusted */
} Search;

typedef struct {
    Ticket ticket;
    GameEvent decision;
    Millis waited; /* for a thread, before it began */
} SearchResult;

typedef enum { JOB_HASH, JOB_REVIEW, JOB_KINDS } JobKind;

/* Checks a password against a hash, and hashes a new one. Either may be NULL. Without a hash, the
 * check takes as long, and fails. */
typedef struct {
    uint64_t number;
    const char *password;
    const char *hash;
    const char *new_password; /* it is hashed only if the check has passed */
} PasswordJob;

typedef struct {
    uint64_t number;
    bool matches;
    bool failed; /* for want of memory */
    char new_hash[PASSWORD_HASH_SIZE];
} PasswordResult;

typedef struct {
    void *handle;
    Role role;
    bool trusted;
    bool ready;     /* otherwise its transport will say so, by INPUT_READY */
    bool returning; /* it has been let in before, by another server's hub */
} Arrival;

typedef enum {
    INPUT_NOTHING,
    INPUT_ADDRESS, /* it is still arriving, and its next work is for the address that it has now */
    INPUT_READY,
    INPUT_LINE,      /* trimmed; it may be empty or hold NUL bytes */
    INPUT_TOO_LONG,  /* the start of a line that passed the limit */
    INPUT_INTERRUPT, /* a person has pressed Ctrl-C */
    INPUT_HTTP,      /* it is a web client */
    INPUT_ENDED,     /* the peer sends no more, but still listens */
    INPUT_SESSION,   /* a line of what hub_describe_session() has written */
} PeerInputKind;

typedef struct {
    PeerInputKind kind;
    const char *text; /* valid until the next call for any handle */
    size_t length;
    bool trusted;      /* with those two; its address may have changed by either */
    const char *nonce; /* secret, and the same whenever this input comes again; or NULL */
    bool repeated;     /* a server that has gone may have carried it out */
} PeerInput;

typedef struct {
    /* The next input, again and again until it is taken. Whatever the transport has to do for it,
     * such as a handshake, it does here, in the address's turn. After INPUT_NOTHING it calls
     * hub_wake() once there may be more. */
    PeerInput (*peek)(void *handle);
    void (*take)(void *handle);
    /* Whole lines, each ended by LF. */
    void (*deliver)(void *handle, const char *lines, size_t length);
    /* The last call for this handle. False if output is still unsent: the peer then keeps its place
     * under the limits until hub_forget(). */
    bool (*close)(void *handle);
    const Endpoint *(*endpoint)(void *handle);
    /* Whether TLS covers its way here. */
    bool (*is_secure)(void *handle);
    /* False where the peer can tell its friend the address as well as the server could. */
    bool (*invite_address)(void *handle, Form form, InviteAddress *address);
    /* Where this peer and its friends find the page, as a new string without a last slash; or NULL.
     */
    char *(*page_url)(void *handle);
    /* Optional. All that has been taken is stored, and answered unless one reply is still owed. */
    void (*settle)(void *handle, bool owes_reply);
} PeerPorts;

typedef struct {
    int64_t bytes;       /* in use, as max-store counts them */
    int64_t spare_bytes; /* that games may yet take on the disk; INT64_MAX where that is unknown */
    Millis pruned_until; /* the end of the newest game that has been deleted; or 0 */
} StoreUsage;

/* A hub that has these holds no games. It lets connections in and shares out the work of reading
 * them; their requests are for a hub elsewhere. */
typedef struct {
    void *context;
    void (*admit)(void *context, Peer *peer, const Arrival *arrival);
    /* Whether the input is taken. */
    bool (*forward)(void *context, const Peer *peer, const PeerInput *input, bool congested);
    void (*forget)(void *context, const Peer *peer);
} RelayPorts;

typedef struct {
    void *context;
    PeerPorts peer;
    void (*entropy)(void *context, uint8_t *bytes, size_t length);
    /* A steady count, to measure what a request costs. */
    int64_t (*micros)(void *context);
    StoreUsage (*store_usage)(void *context);
    void (*search)(void *context, const Search *search);
    void (*cancel)(void *context, Ticket ticket);
    void (*hash)(void *context, const PasswordJob *job);
    void (*review)(void *context, uint64_t number, const Board *board);
    /* No result comes after it. */
    void (*cancel_review)(void *context, uint64_t number);
    /* May leave lines out under a flood. */
    void (*log)(LogLevel level, const char *format, va_list arguments);
    /* For the start and the result of a game, and what the operator does, which are all kept. */
    void (*log_kept)(const char *format, va_list arguments);
    RelayPorts relay;
} Ports;

#endif
