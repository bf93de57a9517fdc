/* What all connections share. */
#ifndef INAROW_SERVER_NET_NETWORK_H
#define INAROW_SERVER_NET_NETWORK_H

#include <event2/event.h>

#include "common/base/endpoint.h"
#include "server/edge/edge.h"
#include "server/net/tls.h"

typedef struct {
    struct event_base *base;
    Edge *edge;
    TlsContext *tls;
    GArray *trusted; /* of Prefix, like the next */
    GArray *proxies;
    bool has_public_address;
    bool public_tls;
    Address public_address;
    const char *public_url; /* without a last slash; or NULL */
    bool has_page;
    bool page_tls;
    uint16_t https_port; /* of the first such listener, or 0 */
    Endpoint page;       /* the first listener that serves it */
    GQueue flushing;     /* closed connections whose output is unsent */
    GQueue draining;     /* closed connections that have sent all, oldest first */
    guint draining_max;  /* it bounds the next queue too */
    GQueue proxied;      /* those whose PROXY header is still to come, oldest first */
} Network;
/* Where someone who has connected to this socket finds the page, as a new string without a last
 * slash; or NULL. */
char *network_page_url(const Network *network, int fd);
/* A socket's own address. */
Endpoint network_local_endpoint(int fd);

#endif
