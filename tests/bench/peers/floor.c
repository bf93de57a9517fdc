/* The floor: the least a libevent server can do per move. Pairs consecutive
 * connections and answers each line with one fixed line to both of the pair.
 * With a file, it is the durable floor: one write and one fdatasync come before a round's answers.
 */
#include <arpa/inet.h>
#include <errno.h>
#include <event2/event.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { REPLY_BYTES = 330, READ_BYTES = 4096, ACCEPTS_PER_WAKE = 64 };
enum { OWED_MAX = 4096, RECORD_BYTES = 16, LOG_BYTES = 8 << 20 };

struct conn {
    int fd;
    struct event *readable;
    struct conn *peer;
};

static char reply[REPLY_BYTES];
static struct conn *unpaired;
static int log_fd = -1;
static struct conn *owed[OWED_MAX]; /* NULL for one that has gone */
static int owed_count;

static void die(const char *what)
{
    perror(what);
    exit(1);
}

static void conn_free(struct conn *c)
{
    if (c == unpaired)
        unpaired = NULL;
    for (int i = 0; i < owed_count; i++)
        if (owed[i] == c)
            owed[i] = NULL;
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

static bool answer(struct conn *c)
{
    if (log_fd < 0)
        return send_reply(c->peer) && send_reply(c);
    if (owed_count == OWED_MAX)
        return false;
    owed[owed_count++] = c;
    return true;
}

/* The log is used round and round, as a database's is, so that a sync changes no file's size. */
static void store_and_answer(void)
{
    static const char records[OWED_MAX * RECORD_BYTES];
    static off_t at;
    const ssize_t size = (ssize_t)owed_count * RECORD_BYTES;

    if (pwrite(log_fd, records, (size_t)size, at) != size || fdatasync(log_fd) < 0)
        die("floor: log");
    at = (at + size) % LOG_BYTES;
    for (int i = 0; i < owed_count; i++)
        if (owed[i] && !(send_reply(owed[i]->peer) && send_reply(owed[i])))
            pair_free(owed[i]);
    owed_count = 0;
}

static void open_log(const char *path)
{
    static const char block[READ_BYTES];

    log_fd = open(path, O_WRONLY | O_CREAT, 0600);
    for (int at = 0; at < LOG_BYTES; at += READ_BYTES)
        if (write(log_fd, block, sizeof block) != READ_BYTES)
            die("floor: log");
    fsync(log_fd);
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
            ok = answer(c);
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
    if (argc != 2 && argc != 3) {
        fputs("usage: floor PORT [LOG]\n", stderr);
        return 2;
    }
    if (argc == 3)
        open_log(argv[2]);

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
    while (event_base_loop(base, EVLOOP_ONCE) == 0)
        if (owed_count > 0)
            store_and_answer();
    return 1;
}
