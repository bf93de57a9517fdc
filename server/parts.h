/* The parts of the running server. */
#ifndef INAROW_SERVER_PARTS_H
#define INAROW_SERVER_PARTS_H

#include "server/cluster/node.h"
#include "server/config/options.h"
#include "server/net/http.h"
#include "server/system/pidfile.h"
#include "server/system/pool.h"
#include "server/system/run_clock.h"
#include "server/web/web.h"

typedef struct {
    const Options *options;
    Settings *settings;
    int64_t descriptor_limit;
    Pidfile pidfile;
    int directory_lock;
    GPtrArray *listeners;
    Network network; /* holds the event base, and the edge that has the connections */
    Hub *games;      /* among several servers, NULL unless this one owns the games */
    Relay *relay;    /* these two only among several servers */
    Node *node;
    Store *store; /* NULL among several servers, and while a full disk keeps it from opening */
    int failed_openings;
    RunClock clock;
    Pool *pool;
    HttpServer *metrics;
    Web *web; /* NULL unless a listener serves the page */
} Server;

/* NULL while it has no store. */
static inline const StoreStats *server_store_stats(const Server *server)
{
    return server->node    ? node_store_stats(server->node)
           : server->store ? store_stats(server->store)
                           : NULL;
}

#endif
