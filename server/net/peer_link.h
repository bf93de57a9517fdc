/* What every transport of a peer shares: waking the edge, bounds on unread output, and the edge's
 * ports. */
#ifndef INAROW_SERVER_NET_PEER_LINK_H
#define INAROW_SERVER_NET_PEER_LINK_H

#include "server/net/connection.h"

typedef struct {
    Connection connection;
    Client *client;
    bool shaking_hands;
    bool unseen;  /* the edge has been woken, and has yet to get through what there is */
    bool resting; /* so the socket is not being read */
    bool congested;
    bool secure; /* by its own TLS, or by a proxy's */
} PeerLink;

/* The last four are as in PeerPorts. */
typedef struct {
    Transport transport;
    PeerInput (*peek)(PeerLink *link);
    void (*take)(PeerLink *link);
    void (*deliver)(PeerLink *link, const char *lines, size_t length);
    bool (*close)(PeerLink *link);
} PeerTransport;

extern const PeerPorts PEER_LINK_PORTS;

/* It stands first in a zeroed struct of its transport. */
void peer_link_open(PeerLink *self, Network *network, const PeerTransport *transport, int fd,
                    const Endpoint *remote, bool tls);
/* One that is refused is gone when this returns. */
void peer_link_arrive(PeerLink *self, Role role, bool trusted, bool ready);

/* For a readable socket. False if the edge has yet to get through the last chunk, so that its fair
 * shares hold for reads too. */
bool peer_link_wake(PeerLink *self);
/* The edge has got through all that there was. */
void peer_link_rest(PeerLink *self);
void peer_link_write(PeerLink *self, const char *bytes, size_t length);

/* For a Transport. */
void peer_link_on_sent(Connection *connection);
void peer_link_on_broken(Connection *connection);
void peer_link_on_flushed(Connection *connection);

#endif
