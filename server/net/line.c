#include "server/net/line.h"

#include <string.h>

#include "server/net/connection.h"
#include "server/net/line_reader.h"
#include "server/net/listener.h"
#include "server/net/telnet.h"
#include "server/system/log.h"

enum { CONGESTED_BYTES = 64 * 1024, UNSENT_MAX = 1024 * 1024, HANDSHAKE_SECONDS = 10 };

typedef struct {
    Connection connection;
    Peer *peer;
    LineReader reader;
    bool shaking_hands;
    bool unseen;  /* the hub has been woken, and has yet to get through what there is */
    bool resting; /* so the socket is not being read */
    bool congested;
} LineConnection;

static Hub *hub_of(const LineConnection *self)
{
    return self->connection.network->hub;
}

/* One chunk is read for each time that the hub gets through, so its fair shares hold for reads. */
static void on_readable(Connection *connection)
{
    LineConnection *self = (LineConnection *)connection;
    char bytes[CONNECTION_CHUNK];

    if (self->unseen) {
        self->resting = true;
        connection_set_reading(connection, false);
        return;
    }
    if (!self->shaking_hands)
        framer_feed(&self->reader.framer, bytes, connection_read(connection, bytes));
    if (connection->input_ended)
        framer_end(&self->reader.framer);
    self->unseen = true;
    hub_wake(hub_of(self), self->peer);
}

static void report_congestion(LineConnection *self)
{
    const bool congested = connection_unsent(&self->connection) > CONGESTED_BYTES;

    if (self->peer && congested != self->congested)
        hub_set_congested(hub_of(self), self->peer, congested);
    self->congested = congested;
}

static void on_sent(Connection *connection)
{
    LineConnection *self = (LineConnection *)connection;

    report_congestion(self);
    if (self->shaking_hands)
        hub_wake(hub_of(self), self->peer);
}

static void on_broken(Connection *connection)
{
    const LineConnection *self = (LineConnection *)connection;

    if (self->shaking_hands) {
        hub_count_refusal(hub_of(self), REFUSAL_HANDSHAKE);
        log_limited(LOG_LEVEL_INFO, "%s: the TLS handshake %s",
                    endpoint_text(&connection->remote).text,
                    connection->timed_out ? "took too long" : "failed");
    }
    hub_hang_up(hub_of(self), self->peer);
}

static void on_flushed(Connection *connection)
{
    const LineConnection *self = (LineConnection *)connection;

    if (self->peer)
        hub_forget(hub_of(self), self->peer);
}

static PeerInput peek(void *handle)
{
    LineConnection *self = handle;
    PeerInput input = {.kind = INPUT_NOTHING};

    if (!self->shaking_hands)
        input = line_reader_peek(&self->reader);
    else if (connection_shake_hands(&self->connection))
        input.kind = INPUT_READY;
    if (input.kind != INPUT_NOTHING)
        return input;
    if (self->resting)
        connection_set_reading(&self->connection, true);
    self->unseen = self->resting = false;
    return input;
}

static void take(void *handle)
{
    LineConnection *self = handle;

    if (self->shaking_hands)
        connection_set_timeout(&self->connection, 0);
    else if (line_reader_take(&self->reader) == INPUT_INTERRUPT)
        connection_write(&self->connection, TELNET_INTERRUPT_ANSWER,
                         strlen(TELNET_INTERRUPT_ANSWER));
    self->shaking_hands = false;
}

/* Some terminals do not go back to the margin on LF. JSON stays as programs know it. */
static void write_with_crlf(LineConnection *self, const char *lines, size_t length)
{
    g_autoptr(GString) out = g_string_sized_new(length + length / 8);

    for (const char *end = lines + length, *feed;
         (feed = memchr(lines, '\n', (size_t)(end - lines))); lines = feed + 1)
        g_string_append(g_string_append_len(out, lines, feed - lines),
                        *lines == '{' ? "\n" : "\r\n");
    connection_write(&self->connection, out->str, out->len);
}

static void deliver(void *handle, const char *lines, size_t length)
{
    LineConnection *self = handle;

    if (self->reader.wants_crlf)
        write_with_crlf(self, lines, length);
    else
        connection_write(&self->connection, lines, length);
    if (connection_unsent(&self->connection) >= UNSENT_MAX) {
        hub_count_refusal(hub_of(self), REFUSAL_SLOW_READER);
        log_limited(LOG_LEVEL_INFO, "%s: dropped with 1 MiB unread",
                    endpoint_text(&self->connection.remote).text);
        connection_break(&self->connection);
    }
    report_congestion(self);
}

static bool close_line(void *handle)
{
    LineConnection *self = handle;

    log_limited(LOG_LEVEL_DEBUG, "%s: closed", endpoint_text(&self->connection.remote).text);
    framer_clear(&self->reader.framer);
    return connection_close(&self->connection);
}

static const Endpoint *endpoint(void *handle)
{
    return &((const Connection *)handle)->remote;
}

static bool invite_address(void *handle, Form form, InviteAddress *found)
{
    const Connection *self = handle;
    const Network *network = self->network;

    /* A program knows the name by which it reached the server, which beats our bare address. */
    if (!network->has_public_address && form == FORM_JSON)
        return false;
    const Endpoint local = listener_local_endpoint(self->fd);
    *found = (InviteAddress){endpoint_address(&local), self->tls != NULL};
    if (network->has_public_address)
        *found = (InviteAddress){network->public_address, found->tls || network->public_tls};
    /* Where the public port is the plain one, a TLS player's friend gets the port that they used.
     */
    if (self->tls && !network->public_tls)
        found->address.port = local.port;
    return true;
}

const PeerPorts LINE_PORTS = {peek, take, deliver, close_line, endpoint, invite_address};

void line_accept(Network *network, int fd, const Endpoint *remote, LineKind kind)
{
    static const Transport transport = {on_readable, on_sent, on_broken, on_flushed};
    LineConnection *self = g_new0(LineConnection, 1);
    const bool control = kind == LINE_CONTROL;

    connection_open(&self->connection, network, &transport, fd, remote);
    self->shaking_hands = kind == LINE_TLS;
    if (self->shaking_hands) {
        self->connection.tls = tls_new(network->tls, fd);
        connection_set_timeout(&self->connection, HANDSHAKE_SECONDS);
    }
    log_limited(LOG_LEVEL_DEBUG, "%s: connected", endpoint_text(remote).text);

    const Arrival arrival = {self, control ? ROLE_OPERATOR : ROLE_PLAYER,
                             control || prefixes_cover(network->trusted, remote),
                             !self->shaking_hands};
    Peer *peer = hub_connect(network->hub, &arrival);
    /* One that was refused may be gone already. */
    if (peer)
        self->peer = peer;
}
