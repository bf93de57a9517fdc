#include "server/net/proxy.h"

#include <errno.h>
#include <unistd.h>

#include "server/net/line.h"
#include "server/net/proxy_header.h"
#include "server/system/log.h"

enum { HEADER_SECONDS = 5 };

typedef struct {
    Network *network;
    Endpoint remote;
    int fd;
    struct event *readable;
    struct event *timer;
    GList link;
    size_t length;
    uint8_t header[PROXY_HEADER_MAX];
} Proxied;

static void release(Proxied *self)
{
    g_queue_unlink(&self->network->proxied, &self->link);
    event_free(self->readable);
    event_free(self->timer);
    g_free(self);
}

static void log_refusal(const Network *network, const Endpoint *remote, const char *cause)
{
    edge_count_refusal(network->edge, REFUSAL_PROXY);
    log_limited(LOG_LEVEL_INFO, "%s: refused on the proxy port: %s", endpoint_text(remote).text,
                cause);
}

/* Without a cause, nothing is logged. */
static void refuse(Proxied *self, const char *cause)
{
    const int fd = self->fd;

    if (cause)
        log_refusal(self->network, &self->remote, cause);
    release(self);
    close(fd);
}

static void on_timer(evutil_socket_t fd G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *argument)
{
    refuse(argument, "no PROXY header came in time");
}

/* It looks before it reads, so that what follows the header stays in the socket. */
static void on_readable(evutil_socket_t fd, short what G_GNUC_UNUSED, void *argument)
{
    Proxied *self = argument;
    Network *network = self->network;
    uint8_t *unread = self->header + self->length;
    const ssize_t count = recv(fd, unread, sizeof self->header - self->length, MSG_PEEK);
    Endpoint client = self->remote;
    size_t used = 0;

    if (count < 0 && (errno == EAGAIN || errno == EINTR))
        return;
    const ProxyOutcome outcome =
        count > 0 ? proxy_header_parse(self->header, self->length + (size_t)count, &used, &client)
                  : PROXY_WRONG;
    const size_t ours = outcome == PROXY_WHOLE ? used - self->length : (size_t)count;
    if (outcome == PROXY_WRONG || recv(fd, unread, ours, 0) != (ssize_t)ours) {
        /* One that just connects and closes is a health check. */
        refuse(self, count > 0 ? "it does not begin with a PROXY header" : NULL);
        return;
    }
    self->length += ours;
    if (outcome == PROXY_WHOLE) {
        release(self);
        line_accept(network, fd, &client, LINE_PROXIED);
    }
}

void proxy_accept(Network *network, int fd, const Endpoint *remote)
{
    if (!endpoint_is_loopback(remote) && !prefixes_cover(network->proxies, remote)) {
        log_refusal(network, remote, "its address is not listed in the setting proxy");
        close(fd);
        return;
    }
    if (network->proxied.length >= network->draining_max)
        refuse(network->proxied.head->data,
               "too many connections are yet to send their PROXY header");

    Proxied *self = g_new(Proxied, 1);
    *self = (Proxied){network,
                      *remote,
                      fd,
                      event_new(network->base, fd, EV_READ | EV_PERSIST, on_readable, self),
                      evtimer_new(network->base, on_timer, self),
                      .link.data = self};
    g_queue_push_tail_link(&network->proxied, &self->link);
    event_add(self->readable, NULL);
    evtimer_add(self->timer, &(struct timeval){.tv_sec = HEADER_SECONDS});
    on_readable(fd, EV_READ, self);
}

void proxy_cut_off(Network *network)
{
    while (network->proxied.head)
        refuse(network->proxied.head->data, NULL);
}
