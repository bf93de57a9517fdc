/* What all connections share. */
#ifndef INAROW_SERVER_NET_NETWORK_H
#define INAROW_SERVER_NET_NETWORK_H

#include <event2/event.h>

#include "common/base/endpoint.h"
#include "server/core/hub.h"
#include "server/net/tls.h"

typedef struct {
    struct event_base *base;
    Hub *hub;
    TlsContext *tls;
    GArray *trusted; /* of Prefix, like the next */
    GArray *proxies;
    bool has_public_address;
    bool public_tls;
    Address public_address;
    GQueue flushing;    /* closed connections whose output is unsent */
    GQueue draining;    /* closed connections that have sent all, oldest first */
    guint draining_max; /* it bounds the next queue too */
    GQueue proxied;     /* those whose PROXY header is still to come, oldest first */
} Network;

#endif
