/* /metrics for Prometheus, and /healthz, over HTTP. */
#ifndef INAROW_SERVER_NET_METRICS_H
#define INAROW_SERVER_NET_METRICS_H

#include "server/net/listener.h"
#include "server/store/store.h"

typedef struct Metrics Metrics;

Metrics *metrics_new(struct event_base *base, const Hub *hub, const Store *store);
/* Takes over a listener that has been started. It must be freed after the metrics. */
void metrics_serve(Metrics *metrics, Listener *listener);
void metrics_free(Metrics *metrics);

#endif
