#include "server/net/peer_link.h"

#include "server/system/log.h"

enum { CONGESTED_BYTES = 64 * 1024, UNSENT_MAX = 1024 * 1024, HANDSHAKE_SECONDS = 10 };

static Edge *edge_of(const PeerLink *self)
{
    return self->connection.network->edge;
}

void peer_link_open(PeerLink *self, Network *network, const PeerTransport *transport, int fd,
                    const Endpoint *remote, bool tls)
{
    connection_open(&self->connection, network, &transport->transport, fd, remote);
    self->secure = self->shaking_hands = tls;
    if (tls) {
        self->connection.tls = tls_new(network->tls, fd);
        connection_set_timeout(&self->connection, HANDSHAKE_SECONDS);
    }
    log_limited(LOG_LEVEL_DEBUG, "%s: connected", endpoint_text(remote).text);
}

void peer_link_arrive(PeerLink *self, Role role, bool trusted, bool ready)
{
    Client *client = edge_connect(edge_of(self), &(Arrival){self, role, trusted, .ready = ready});

    if (client)
        self->client = client;
}

bool peer_link_wake(PeerLink *self)
{
    if (self->unseen) {
        self->resting = true;
        connection_set_reading(&self->connection, false);
        return false;
    }
    self->unseen = true;
    edge_wake(edge_of(self), self->client);
    return true;
}

void peer_link_rest(PeerLink *self)
{
    if (self->resting)
        connection_set_reading(&self->connection, true);
    self->unseen = self->resting = false;
}

static void report_congestion(PeerLink *self)
{
    const bool congested = connection_unsent(&self->connection) > CONGESTED_BYTES;

    if (self->client && congested != self->congested)
        edge_set_congested(edge_of(self), self->client, congested);
    self->congested = congested;
}

void peer_link_write(PeerLink *self, const char *bytes, size_t length)
{
    connection_write(&self->connection, bytes, length);
    if (connection_unsent(&self->connection) >= UNSENT_MAX) {
        edge_count_refusal(edge_of(self), REFUSAL_SLOW_READER);
        log_limited(LOG_LEVEL_INFO, "%s: dropped with 1 MiB unread",
                    endpoint_text(&self->connection.remote).text);
        connection_break(&self->connection);
    }
    report_congestion(self);
}

void peer_link_on_sent(Connection *connection)
{
    PeerLink *self = (PeerLink *)connection;

    report_congestion(self);
    if (self->shaking_hands)
        edge_wake(edge_of(self), self->client);
}

void peer_link_on_broken(Connection *connection)
{
    const PeerLink *self = (PeerLink *)connection;

    if (self->shaking_hands) {
        edge_count_refusal(edge_of(self), REFUSAL_HANDSHAKE);
        log_limited(LOG_LEVEL_INFO, "%s: the TLS handshake %s",
                    endpoint_text(&connection->remote).text,
                    connection->timed_out ? "took too long" : "failed");
    }
    edge_hang_up(edge_of(self), self->client);
}

void peer_link_on_flushed(Connection *connection)
{
    const PeerLink *self = (PeerLink *)connection;

    if (self->client)
        edge_forget(edge_of(self), self->client);
}

static const PeerTransport *transport_of(const void *handle)
{
    return (const PeerTransport *)((const Connection *)handle)->transport;
}

static PeerInput peek(void *handle)
{
    return transport_of(handle)->peek(handle);
}

static void take(void *handle)
{
    transport_of(handle)->take(handle);
}

static void deliver(void *handle, const char *lines, size_t length)
{
    transport_of(handle)->deliver(handle, lines, length);
}

static const Endpoint *endpoint(void *handle)
{
    return &((const Connection *)handle)->remote;
}

static bool is_secure(void *handle)
{
    return ((const PeerLink *)handle)->secure;
}

static bool close_link(void *handle)
{
    log_limited(LOG_LEVEL_DEBUG, "%s: closed", endpoint_text(endpoint(handle)).text);
    return transport_of(handle)->close(handle);
}

static bool invite_address(void *handle, Form form, InviteAddress *found)
{
    const Connection *self = handle;
    const Network *network = self->network;

    /* A program knows the name by which it reached the server, which beats our bare address. */
    if (!network->has_public_address && form == FORM_JSON)
        return false;
    const Endpoint local = network_local_endpoint(self->fd);
    *found = (InviteAddress){endpoint_address(&local), self->tls != NULL};
    if (network->has_public_address)
        *found = (InviteAddress){network->public_address, found->tls || network->public_tls};
    /* Where the public port is the plain one, a TLS player's friend gets the port that they used.
     */
    if (self->tls && !network->public_tls)
        found->address.port = local.port;
    return true;
}

static char *page_url(void *handle)
{
    const Connection *self = handle;

    return network_page_url(self->network, self->fd);
}

const PeerPorts PEER_LINK_PORTS = {peek,     take,      deliver,        close_link,
                                   endpoint, is_secure, invite_address, .page_url = page_url};
