/* Carries bytes between sockets and the hub. A connection that is keeping up holds no buffer, and
 * costs one read and one write in a pass. */
#ifndef INAROW_SERVER_NET_CONNECTION_H
#define INAROW_SERVER_NET_CONNECTION_H

#include <event2/event.h>

#include "server/net/endpoint.h"
#include "server/net/tls.h"

/* What all connections share. */
typedef struct {
    struct event_base *base;
    Hub *hub;
    TlsContext *tls;
    GArray *trusted; /* of Prefix */
    bool has_public_address;
    Address public_address;
    GQueue closing; /* those that the hub is done with, oldest first */
    guint closing_max;
    int64_t reads; /* that brought something */
} Network;

void connection_accept(Network *network, int fd, const Endpoint *remote, bool with_tls);
/* Fills in the ports that take a connection as their handle. */
void connection_provide_ports(Ports *ports);
/* Ends those that are still closing. */
void connection_cut_off_closing(Network *network);

#endif
