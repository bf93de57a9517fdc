/* One of several servers on a database. The one that holds the lease owns all the games, and every
 * server relays its connections to it. */
#ifndef INAROW_SERVER_CLUSTER_NODE_H
#define INAROW_SERVER_CLUSTER_NODE_H

#include "server/cluster/relay.h"
#include "server/net/network.h"
#include "server/store/store.h"

typedef struct Node Node;

typedef struct {
    const char *database;
    const char *address; /* where the other servers reach this one */
    Millis lease;
    void *context;
    /* Makes the hub for the games, and opens it. NULL if it cannot. */
    Hub *(*start_games)(void *context, const PeerPorts *ports, Archive archive,
                        Recovered *recovered, GError **error);
    void (*stop_games)(void *context);
} NodeSetup;

Node *node_new(Network *network, Relay *relay, const NodeSetup *setup);
void node_free(Node *node);
void node_accept(Node *node, int fd);

/* Between the pass of the relay's hub and that of the games. False if the server cannot go on. */
bool node_tend(Node *node, const Retention *retention, GError **error);
/* After both. */
void node_speak(Node *node);
/* Finishes what is under way, and hands the games over. True once it has. */
bool node_retire(Node *node);

/* No requests are being answered. */
bool node_is_paused(const Node *node);
/* It has lost its owner, and holds newcomers for the next. */
bool node_awaits_takeover(const Node *node);
/* NULL unless it owns the games. */
const StoreStats *node_store_stats(const Node *node);

#endif
