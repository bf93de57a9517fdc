/* What the parts of the edge share. The edge knows connections and addresses, and no game. It
 * serves the core, or a relay to the core at another server. */
#ifndef INAROW_SERVER_EDGE_CONTEXT_H
#define INAROW_SERVER_EDGE_CONTEXT_H

#include "common/base/i18n.h"
#include "server/base/deadline.h"
#include "server/base/ports.h"
#include "server/base/stats.h"

typedef enum __attribute__((packed)) {
    CLIENT_ARRIVING, /* its transport is not ready yet */
    CLIENT_OPEN,
    CLIENT_CLOSING,  /* it is closed once its last messages are released */
    CLIENT_FLUSHING, /* it is closed, and its transport is sending the rest */
} ClientPhase;

typedef enum __attribute__((packed)) { RANK_PLAYER, RANK_OTHER, RANKS } Rank;

/* A connection. It stands first in the struct that the service has for it. */
struct Client {
    void *handle;
    struct Origin *origin;
    GString *out;     /* only while it has something unsent */
    GString *sealed;  /* earlier output, which waits for the commit that is under way */
    GList link;       /* in edge->clients */
    GList ready_link; /* in its origin's queue; its data is NULL while it is not */
    Lang lang;
    Form form;
    Role role;
    ClientPhase phase;
    Rank rank; /* of the queue that it is in */
    bool congested;
    bool hung_up;
    bool put_off; /* its next input waits for the end of that commit */
};

/* What the edge calls for each connection that it admits: the hub, or a relay. */
typedef struct {
    void *context;
    /* The edge fills in the Client, and frees it all after `forget`. */
    Client *(*create)(void *context);
    void (*admit)(void *context, Client *client, const Arrival *arrival);
    /* Takes one input. True if there may be more, and the client is not freed. */
    bool (*step)(void *context, Client *client);
    void (*forget)(void *context, Client *client);
    /* Optional, like the next. A player comes before its address's other connections. */
    bool (*is_player)(const Client *client);
    /* No further address gets a turn in this pass. */
    bool (*has_enough)(void *context);
} EdgeService;

struct Edge {
    Ports ports;
    EdgeService service;
    EdgeStats stats;
    int64_t max_connections;
    int64_t max_per_address;
    bool paused; /* no one is let in */
    Millis now;  /* it runs in a pause too, since handshakes go on */
    Millis wall;
    DeadlineHeap *deadlines;
    GQueue clients; /* oldest first */
    GArray *bans;
    uint64_t bans_edition; /* it rises with each change */
    int64_t send_cost;     /* of all output so far, in microseconds; an estimate */
    struct Origins *origins;
    struct Outbox *outbox;
};

void edge_log(const Edge *edge, LogLevel level, const char *format, ...) G_GNUC_PRINTF(3, 4);

static inline bool client_is_closed(const Client *client)
{
    return client->phase >= CLIENT_CLOSING;
}

#endif
