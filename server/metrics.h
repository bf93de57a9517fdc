/* /metrics for Prometheus, and /healthz. */
#ifndef INAROW_SERVER_METRICS_H
#define INAROW_SERVER_METRICS_H

#include "server/net/http.h"
#include "server/store/store.h"

typedef struct {
    HubStats hub;
    EdgeStats edge;
    bool owns_games;
    bool healthy;
} ServerStats;

/* `store` may be NULL. */
void metrics_respond(const ServerStats *server, const StoreStats *store, const Retention *retention,
                     const char *path, HttpResponse *response);

#endif
