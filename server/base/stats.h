/* What the edge and the core count. */
#ifndef INAROW_SERVER_BASE_STATS_H
#define INAROW_SERVER_BASE_STATS_H

#include "common/protocol/vocabulary.h"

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
    REFUSAL_CHAT,
    REFUSAL_GAME_RATE,
    REFUSAL_WORK,
    REFUSAL_BANNED,
    REFUSAL_PROXY,
    REFUSAL_LOGINS,
    REFUSAL_REGISTRATIONS,
    REFUSAL_JOBS,
    REFUSAL_BYTES,
    REFUSAL_DISK,
    REFUSAL_KINDS,
} Refusal;

typedef struct {
    bool paused;
    int64_t games[STATUS_OVER + 1]; /* those in memory */
    int64_t correspondence;         /* of the waiting and running ones */
    int64_t moves;
    int64_t accounts;
    int64_t logged_in; /* connections */
    int64_t logins;
    int64_t failed_logins;
    int64_t rated_games;
    int64_t tournaments; /* open or running */

    int64_t results[REASON_NONE];
} HubStats;

typedef struct {
    int64_t connections; /* of players who have been let in */
    int64_t refusals[REFUSAL_KINDS];
} EdgeStats;

#endif
