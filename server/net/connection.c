#include "server/net/connection.h"

#include <errno.h>
#include <event2/buffer.h>
#include <sys/socket.h>
#include <unistd.h>

enum { FLUSH_SECONDS = 30, DRAIN_SECONDS = 2, DRAINED_CHUNKS_MAX = 255 };

static void on_writable(evutil_socket_t fd, short what, void *argument);
static void on_timer(evutil_socket_t fd, short what, void *argument);

static void drop_output(Connection *self)
{
    g_clear_pointer(&self->unsent, evbuffer_free);
    g_clear_pointer(&self->writable, event_free);
}

static void leave_queue(Connection *self)
{
    Network *network = self->network;

    if (self->closing_link)
        g_queue_delete_link(self->phase == CONNECTION_FLUSHING ? &network->flushing
                                                               : &network->draining,
                            g_steal_pointer(&self->closing_link));
}

static void destroy(Connection *self)
{
    leave_queue(self);
    event_del(&self->readable);
    drop_output(self);
    g_clear_pointer(&self->timer, event_free);
    g_clear_pointer(&self->tls, tls_free);
    close(self->fd);
    g_free(self);
}

void connection_set_timeout(Connection *self, int seconds)
{
    if (seconds == 0) {
        g_clear_pointer(&self->timer, event_free);
        return;
    }
    if (!self->timer)
        self->timer = evtimer_new(self->network->base, on_timer, self);
    evtimer_add(self->timer, &(struct timeval){.tv_sec = seconds});
}

void connection_set_reading(Connection *self, bool reading)
{
    if (self->phase == CONNECTION_BROKEN)
        return;
    if (reading && !self->input_ended)
        event_add(&self->readable, NULL);
    else
        event_del(&self->readable);
}

void connection_break(Connection *self)
{
    if (self->phase != CONNECTION_OPEN)
        return;
    self->phase = CONNECTION_BROKEN;
    drop_output(self);
    connection_set_timeout(self, 0);
    event_del(&self->readable);
    event_active(&self->readable, EV_READ, 0);
}

/* One that is closed does not survive this. */
static void give_up(Connection *self)
{
    if (self->phase == CONNECTION_FLUSHING)
        self->transport->flushed(self);
    if (self->phase == CONNECTION_FLUSHING || self->phase == CONNECTION_DRAINING)
        destroy(self);
    else
        connection_break(self);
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

/* An address that closes many connections pushes out its own. */
static void make_room_to_drain(const Connection *self)
{
    const GQueue *draining = &self->network->draining;
    const Prefix own = endpoint_network(&self->remote);
    const GList *victim = draining->head;

    if (!victim || draining->length < self->network->draining_max)
        return;
    while (victim && !prefix_covers(&own, &((const Connection *)victim->data)->remote))
        victim = victim->next;
    destroy((victim ? victim : draining->head)->data);
}

static void start_draining(Connection *self)
{
    leave_queue(self);
    if (self->tls)
        tls_say_goodbye(self->tls);
    if (self->input_ended || shutdown(self->fd, SHUT_WR) != 0) {
        destroy(self);
        return;
    }
    make_room_to_drain(self);
    self->phase = CONNECTION_DRAINING;
    g_queue_push_tail(&self->network->draining, self);
    self->closing_link = self->network->draining.tail;
    connection_set_timeout(self, DRAIN_SECONDS);
}

/* False if the connection has failed. */
static bool flush(Connection *self)
{
    IoResult result = {IO_DONE, 0};

    for (size_t left; result.status == IO_DONE && (left = connection_unsent(self)) > 0;) {
        const size_t length = MIN(left, CONNECTION_CHUNK);
        result = send_some(self, (const char *)evbuffer_pullup(self->unsent, (ev_ssize_t)length),
                           length);
        evbuffer_drain(self->unsent, result.count);
    }
    if (result.status == IO_WANTS_WRITE)
        await_writable(self);
    else if (result.status == IO_DONE)
        drop_output(self);
    return result.status == IO_DONE || result.status == IO_WANTS_WRITE;
}

static void on_writable(evutil_socket_t fd G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *argument)
{
    Connection *self = argument;

    if (!flush(self)) {
        give_up(self);
    } else if (self->phase == CONNECTION_OPEN) {
        self->transport->sent(self);
    } else if (self->unsent) {
        connection_set_timeout(self, FLUSH_SECONDS);
    } else {
        self->transport->flushed(self);
        start_draining(self);
    }
}

static void on_timer(evutil_socket_t fd G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *argument)
{
    ((Connection *)argument)->timed_out = true;
    give_up(argument);
}

static void discard_input(Connection *self)
{
    char bytes[CONNECTION_CHUNK];
    const IoResult result = plain_outcome(recv(self->fd, bytes, sizeof bytes, 0), IO_WANTS_READ);

    self->input_ended = result.status == IO_ENDED;
    if (result.status == IO_FAILED || (self->input_ended && self->phase == CONNECTION_DRAINING))
        give_up(self);
    else if (self->input_ended || ++self->drained_chunks == DRAINED_CHUNKS_MAX)
        event_del(&self->readable);
}

static void on_readable(evutil_socket_t fd G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *argument)
{
    Connection *self = argument;

    if (self->phase == CONNECTION_OPEN)
        self->transport->readable(self);
    else if (self->phase == CONNECTION_BROKEN)
        self->transport->broken(self);
    else
        discard_input(self);
}

void connection_open(Connection *self, Network *network, const Transport *transport, int fd,
                     const Endpoint *remote)
{
    *self = (Connection){.network = network, .transport = transport, .remote = *remote, .fd = fd};
    event_assign(&self->readable, network->base, fd, EV_READ | EV_PERSIST, on_readable, self);
    event_add(&self->readable, NULL);
}

bool connection_close(Connection *self)
{
    if (self->phase == CONNECTION_BROKEN || (self->tls && !tls_is_established(self->tls))) {
        destroy(self);
        return true;
    }
    connection_set_reading(self, true);
    if (!self->unsent) {
        start_draining(self);
        return true;
    }
    self->phase = CONNECTION_FLUSHING;
    g_queue_push_tail(&self->network->flushing, self);
    self->closing_link = self->network->flushing.tail;
    connection_set_timeout(self, FLUSH_SECONDS);
    return false;
}

void connection_cut_off_closing(Network *network)
{
    while (network->flushing.head)
        destroy(network->flushing.head->data);
    while (network->draining.head)
        destroy(network->draining.head->data);
}

bool connection_shake_hands(Connection *self)
{
    const IoStatus status = self->phase == CONNECTION_OPEN ? tls_shake_hands(self->tls) : IO_FAILED;

    if (status == IO_WANTS_WRITE)
        await_writable(self);
    else if (status == IO_FAILED || status == IO_ENDED)
        connection_break(self);
    return status == IO_DONE;
}

size_t connection_read(Connection *self, char *bytes)
{
    const IoResult result =
        self->tls ? tls_read(self->tls, bytes, CONNECTION_CHUNK)
                  : plain_outcome(recv(self->fd, bytes, CONNECTION_CHUNK, 0), IO_WANTS_READ);

    if (result.status == IO_FAILED)
        connection_break(self);
    if (result.status == IO_ENDED) {
        self->input_ended = true;
        event_del(&self->readable);
    }
    return result.count;
}

void connection_write(Connection *self, const char *bytes, size_t length)
{
    const bool first = !self->unsent;

    if (self->phase != CONNECTION_OPEN)
        return;
    const size_t sent = first && !self->tls ? send_some(self, bytes, length).count : 0;
    if (sent == length)
        return;
    if (first)
        self->unsent = evbuffer_new();
    evbuffer_add(self->unsent, bytes + sent, length - sent);
    if (first && !flush(self))
        connection_break(self);
}

size_t connection_unsent(const Connection *self)
{
    return self->unsent ? evbuffer_get_length(self->unsent) : 0;
}
