/* The floor: the least a libevent server can do per move. Pairs consecutive
 * connections and answers each line with one fixed line to both of the pair. */
#include <arpa/inet.h>
#include <errno.h>
#include <event2/event.h>
#include <netinet/tcp.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { REPLY_BYTES = 330, READ_BYTES = 4096, ACCEPTS_PER_WAKE = 64 };

struct conn {
    int fd;
    struct event *readable;
    struct conn *peer;
};

static char reply[REPLY_BYTES];
static struct conn *unpaired;

static void die(const char *what)
{
    perror(what);
    exit(1);
}

static void conn_free(struct conn *c)
{
    if (c == unpaired)
        unpaired = NULL;
    event_free(c->readable);
    close(c->fd);
    free(c);
}

static void pair_free(struct conn *c)
{
    if (c->peer)
        conn_free(c->peer);
    conn_free(c);
}

/* Lock-step play never fills a socket buffer, so a short send is a failure. */
static bool send_reply(const struct conn *c)
{
    return c && send(c->fd, reply, sizeof reply, MSG_NOSIGNAL) == REPLY_BYTES;
}

static void on_readable(evutil_socket_t fd, short what, void *arg)
{
    struct conn *c = arg;
    char buf[READ_BYTES];
    ssize_t n = recv(fd, buf, sizeof buf, 0);

    (void)what;
    if (n < 0 && (errno == EAGAIN || errno == EINTR))
        return;
    bool ok = n > 0;
    for (ssize_t i = 0; ok && i < n; i++)
        if (buf[i] == '\n')
            ok = send_reply(c->peer) && send_reply(c);
    if (!ok)
        pair_free(c);
}

static void conn_add(struct event_base *base, int fd)
{
    struct conn *c = calloc(1, sizeof *c);
    int on = 1;

    if (!c || setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) < 0)
        die("floor: connection");
    c->fd = fd;
    c->readable = event_new(base, fd, EV_READ | EV_PERSIST, on_readable, c);
    if (!c->readable || event_add(c->readable, NULL) < 0)
        die("floor: event");
    c->peer = unpaired;
    if (unpaired)
        unpaired->peer = c;
    unpaired = unpaired ? NULL : c;
}

static void on_acceptable(evutil_socket_t listener, short what, void *base)
{
    (void)what;
    for (int i = 0; i < ACCEPTS_PER_WAKE; i++) {
        int fd = accept4(listener, NULL, NULL, SOCK_NONBLOCK);
        if (fd < 0 && (errno == EAGAIN || errno == EINTR))
            return;
        if (fd < 0)
            die("floor: accept");
        conn_add(base, fd);
    }
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: floor PORT\n", stderr);
        return 2;
    }

    /* A JSON string, so that the driver reads it as it reads inarowd's lines. */
    memset(reply, '.', sizeof reply);
    reply[0] = reply[REPLY_BYTES - 2] = '"';
    reply[REPLY_BYTES - 1] = '\n';

    struct sockaddr_in addr = {
        .sin_family = AF_INET,
        .sin_port = htons((uint16_t)strtol(argv[1], NULL, 10)),
        .sin_addr.s_addr = htonl(INADDR_LOOPBACK),
    };
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    if (fd < 0 || bind(fd, (struct sockaddr *)&addr, sizeof addr) < 0 || listen(fd, SOMAXCONN) < 0)
        die("floor: listen");

    struct event_base *base = event_base_new();
    struct event *acceptable =
        base ? event_new(base, fd, EV_READ | EV_PERSIST, on_acceptable, base) : NULL;
    if (!acceptable || event_add(acceptable, NULL) < 0)
        die("floor: event");
    return event_base_dispatch(base) < 0;
}
