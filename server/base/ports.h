/* What the core needs of the world. A port may call the hub's inputs, but never hub_pass(). */
#ifndef INAROW_SERVER_BASE_PORTS_H
#define INAROW_SERVER_BASE_PORTS_H

#include <stdarg.h>

#include "common/protocol/messages/lobby.h"
#include "common/rules/judgement.h"
#include "server/base/job.h"
#include "server/base/stored_game.h"
#include "server/base/transport.h"

typedef struct Hub Hub;
typedef struct Peer Peer;
typedef struct Edge Edge;
typedef struct Client Client;

typedef struct {
    Millis steady; /* never goes back */
    Millis wall;   /* since 1970; only for records */
} Moment;

typedef enum { LOG_LEVEL_ERROR, LOG_LEVEL_WARN, LOG_LEVEL_INFO, LOG_LEVEL_DEBUG } LogLevel;

typedef struct {
    int64_t bytes;       /* in use, as max-store counts them */
    int64_t spare_bytes; /* that games may yet take on the disk; INT64_MAX where that is unknown */
    Millis pruned_until; /* the end of the newest game that has been deleted; or 0 */
} StoreUsage;

typedef struct {
    void *context;
    PeerPorts peer;
    void (*entropy)(void *context, uint8_t *bytes, size_t length);
    /* A steady count, to measure what a request costs. */
    int64_t (*micros)(void *context);
    StoreUsage (*store_usage)(void *context);
    /* Its result comes through hub_job_done(), unless it is cancelled first. */
    void (*start_job)(void *context, const JobOrder *order);
    void (*cancel_job)(void *context, uint64_t number);
    /* May leave lines out under a flood. */
    void (*log)(LogLevel level, const char *format, va_list arguments);
    /* For the start and the result of a game, and what the operator does, which are all kept. */
    void (*log_kept)(const char *format, va_list arguments);
} Ports;

#endif
