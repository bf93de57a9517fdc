#include "server/net/connection.h"

#include <errno.h>
#include <event2/buffer.h>
#include <event2/event_struct.h>
#include <sys/socket.h>
#include <unistd.h>

#include "server/system/log.h"

enum {
    CHUNK = 16 * 1024, /* a whole TLS record, so that none stays hidden from the event loop */
    CONGESTED_BYTES = 64 * 1024,
    UNSENT_MAX = 1024 * 1024,
    HANDSHAKE_SECONDS = 10,
    FLUSH_SECONDS = 30,
    DRAIN_SECONDS = 2,
};

typedef enum {
    PHASE_OPEN,
    PHASE_BROKEN,   /* nothing more can be sent, and the hub has been told */
    PHASE_FLUSHING, /* the hub is done with it, and some of its output is unsent */
    PHASE_DRAINING, /* closing on unread input would reset it, and lose the peer its answers */
} Phase;

typedef struct {
    struct event readable;
    Network *network;
    Peer *peer;
    Tls *tls;
    struct evbuffer *unsent; /* these three exist only while they are needed */
    struct event *writable;
    struct event *timer;
    GList *closing_link;
    Endpoint remote;
    int fd;
    Phase phase;
    bool input_ended;
    bool congested;
} Connection;

static void on_writable(evutil_socket_t fd, short what, void *argument);
static void on_timer(evutil_socket_t fd, short what, void *argument);

static const char *describe(void *handle)
{
    static char text[ADDRESS_TEXT_SIZE];
    const Address address = endpoint_address(&((Connection *)handle)->remote);

    return address_format(&address, text);
}

static void drop_output(Connection *self)
{
    g_clear_pointer(&self->unsent, evbuffer_free);
    g_clear_pointer(&self->writable, event_free);
}

static void destroy(Connection *self)
{
    if (self->closing_link)
        g_queue_delete_link(&self->network->closing, self->closing_link);
    event_del(&self->readable);
    drop_output(self);
    g_clear_pointer(&self->timer, event_free);
    g_clear_pointer(&self->tls, tls_free);
    close(self->fd);
    g_free(self);
}

static void start_timer(Connection *self, int seconds)
{
    if (!self->timer)
        self->timer = evtimer_new(self->network->base, on_timer, self);
    evtimer_add(self->timer, &(struct timeval){.tv_sec = seconds});
}

static bool is_shaking_hands(const Connection *self)
{
    return self->tls && !tls_is_established(self->tls);
}

/* A connection that the hub is done with does not survive this. */
static void break_off(Connection *self)
{
    if (self->phase == PHASE_FLUSHING || self->phase == PHASE_DRAINING) {
        destroy(self);
        return;
    }
    if (self->timer && is_shaking_hands(self)) {
        hub_count_refusal(self->network->hub, REFUSAL_HANDSHAKE);
        log_limited(LOG_LEVEL_INFO, "%s: the TLS handshake %s", describe(self),
                    evtimer_pending(self->timer, NULL) ? "failed" : "took too long");
    }
    self->phase = PHASE_BROKEN;
    event_del(&self->readable);
    drop_output(self);
    g_clear_pointer(&self->timer, event_free);
    if (self->peer)
        hub_hang_up(self->network->hub, self->peer);
}

static IoResult plain_outcome(ssize_t count, IoStatus blocked)
{
    if (count >= 0)
        return (IoResult){count > 0 ? IO_DONE : IO_ENDED, (size_t)count};
    return (IoResult){errno == EAGAIN || errno == EINTR ? blocked : IO_FAILED, 0};
}

static IoResult send_some(const Connection *self, const char *bytes, size_t length)
{
    return self->tls ? tls_write(self->tls, bytes, length)
                     : plain_outcome(send(self->fd, bytes, length, MSG_NOSIGNAL), IO_WANTS_WRITE);
}

static void await_writable(Connection *self)
{
    if (!self->writable)
        self->writable = event_new(self->network->base, self->fd, EV_WRITE, on_writable, self);
    event_add(self->writable, NULL);
}

static void report_congestion(Connection *self)
{
    const bool congested = self->unsent && evbuffer_get_length(self->unsent) > CONGESTED_BYTES;

    if (self->peer && congested != self->congested)
        hub_set_congested(self->network->hub, self->peer, congested);
    self->congested = congested;
}

static void start_draining(Connection *self)
{
    if (self->tls)
        tls_say_goodbye(self->tls);
    if (self->input_ended || shutdown(self->fd, SHUT_WR) != 0) {
        destroy(self);
        return;
    }
    self->phase = PHASE_DRAINING;
    start_timer(self, DRAIN_SECONDS);
}

static void flush(Connection *self)
{
    IoResult result = {IO_DONE, 0};

    for (size_t left; result.status == IO_DONE && (left = evbuffer_get_length(self->unsent)) > 0;) {
        const size_t length = MIN(left, CHUNK);
        result = send_some(self, (const char *)evbuffer_pullup(self->unsent, (ev_ssize_t)length),
                           length);
        evbuffer_drain(self->unsent, result.count);
    }
    if (result.status == IO_FAILED || result.status == IO_ENDED) {
        break_off(self);
        return;
    }
    if (result.status == IO_WANTS_WRITE)
        await_writable(self);
    else if (result.status == IO_DONE)
        drop_output(self);
    report_congestion(self);
    if (self->phase == PHASE_FLUSHING && !self->unsent)
        start_draining(self);
}

static void on_writable(evutil_socket_t fd G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *argument)
{
    flush(argument);
}

static void on_timer(evutil_socket_t fd G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *argument)
{
    Connection *self = argument;

    if (self->phase != PHASE_OPEN || is_shaking_hands(self))
        break_off(self);
    else
        g_clear_pointer(&self->timer, event_free);
}

static void on_readable(evutil_socket_t fd, short what G_GNUC_UNUSED, void *argument)
{
    Connection *self = argument;
    char bytes[CHUNK];

    /* The greeting is always waiting to be sent, so it is writing that drives the handshake. */
    if (self->unsent && is_shaking_hands(self)) {
        flush(self);
        return;
    }
    const IoResult result = self->tls && self->phase != PHASE_DRAINING
                                ? tls_read(self->tls, bytes, sizeof bytes)
                                : plain_outcome(recv(fd, bytes, sizeof bytes, 0), IO_WANTS_READ);
    if (result.status == IO_FAILED ||
        (result.status == IO_ENDED && self->phase == PHASE_DRAINING)) {
        break_off(self);
    } else if (result.status == IO_ENDED) {
        self->input_ended = true;
        event_del(&self->readable);
        if (self->peer)
            hub_end_input(self->network->hub, self->peer);
    } else if (result.status == IO_DONE && self->peer) {
        self->network->reads++;
        hub_receive(self->network->hub, self->peer, bytes, result.count);
    }
}

static void queue_output(Connection *self, const char *bytes, size_t length)
{
    const bool first = !self->unsent;

    if (first)
        self->unsent = evbuffer_new();
    evbuffer_add(self->unsent, bytes, length);
    if (evbuffer_get_length(self->unsent) >= UNSENT_MAX) {
        hub_count_refusal(self->network->hub, REFUSAL_SLOW_READER);
        log_limited(LOG_LEVEL_INFO, "%s: dropped with 1 MiB unread", describe(self));
        break_off(self);
    } else if (first) {
        flush(self);
    } else {
        report_congestion(self);
    }
}

static void deliver(void *handle, const char *bytes, size_t length)
{
    Connection *self = handle;

    if (self->phase != PHASE_OPEN)
        return;
    const size_t sent = self->unsent || self->tls ? 0 : send_some(self, bytes, length).count;
    if (sent < length)
        queue_output(self, bytes + sent, length - sent);
}

static void set_reading(void *handle, bool reading)
{
    Connection *self = handle;

    if (reading && self->phase == PHASE_OPEN && !self->input_ended)
        event_add(&self->readable, NULL);
    else
        event_del(&self->readable);
}

static void close_gently(void *handle)
{
    Connection *self = handle;
    Network *network = self->network;

    log_limited(LOG_LEVEL_DEBUG, "%s: closed", describe(self));
    self->peer = NULL;
    if (self->phase == PHASE_BROKEN) {
        destroy(self);
        return;
    }
    if (network->closing.length >= network->closing_max)
        destroy(network->closing.head->data);
    g_queue_push_tail(&network->closing, self);
    self->closing_link = network->closing.tail;
    set_reading(self, true);
    self->phase = PHASE_FLUSHING;
    if (self->unsent)
        start_timer(self, is_shaking_hands(self) ? HANDSHAKE_SECONDS : FLUSH_SECONDS);
    else
        start_draining(self);
}

static bool invite_address(void *handle, Form form, InviteAddress *found)
{
    const Connection *self = handle;
    const Network *network = self->network;

    /* A program knows the name by which it reached the server, which beats our bare address. */
    if (!network->has_public_address && form == FORM_JSON)
        return false;
    const Endpoint local = endpoint_local(self->fd);
    *found = (InviteAddress){endpoint_address(&local), self->tls != NULL};
    if (network->has_public_address)
        found->address = network->public_address;
    /* The public port is the plain one, so a TLS player's friend gets the port that they used. */
    if (self->tls)
        found->address.port = local.port;
    return true;
}

static bool is_trusted(const Network *network, const Endpoint *remote)
{
    for (guint i = 0; i < network->trusted->len; i++)
        if (prefix_covers(&g_array_index(network->trusted, Prefix, i), remote))
            return true;
    return false;
}

void connection_accept(Network *network, int fd, const Endpoint *remote, bool with_tls)
{
    Connection *self = g_new(Connection, 1);
    const OriginKey origin = endpoint_origin(remote);

    *self = (Connection){.network = network, .remote = *remote, .fd = fd};
    event_assign(&self->readable, network->base, fd, EV_READ | EV_PERSIST, on_readable, self);
    event_add(&self->readable, NULL);
    if (with_tls) {
        self->tls = tls_new(network->tls, fd);
        start_timer(self, HANDSHAKE_SECONDS);
    }
    log_limited(LOG_LEVEL_DEBUG, "%s: connected", describe(self));

    Peer *peer = hub_admit(network->hub, self, is_trusted(network, remote) ? NULL : &origin);
    if (!peer)
        return;
    self->peer = peer;
    if (self->phase == PHASE_BROKEN)
        hub_hang_up(network->hub, peer);
}

void connection_provide_ports(Ports *ports)
{
    ports->deliver = deliver;
    ports->close = close_gently;
    ports->set_reading = set_reading;
    ports->invite_address = invite_address;
    ports->describe = describe;
}

void connection_cut_off_closing(Network *network)
{
    while (network->closing.head)
        destroy(network->closing.head->data);
}
