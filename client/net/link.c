#include "client/net/link.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <string.h>
#include <unistd.h>

#include "client/base/locale.h"
#include "client/net/tls.h"
#include "client/net/tunnel.h"
#include "common/base/error.h"
#include "common/base/text.h"
#include "common/protocol/framing.h"

enum { CHUNK = 16 * 1024, LINE_LENGTH_MAX = 256 * 1024 };

typedef struct {
    struct addrinfo *addresses;
    Tls *tls;
} Server;

struct Link {
    Server servers[SERVERS_MAX];
    int count;
    int current;
    int untried; /* of the servers, in this attempt */
    const struct addrinfo *next;
    Tls *tls;         /* the current server's */
    const char *page; /* the URL to reach the server by, or NULL */
    Tunnel *tunnel;
    int fd;
    bool connecting;
    bool garbled;
    char *cause;
    Framer in;
    GString *out;
};

Link *link_adopt(int fd)
{
    Link *link = g_new(Link, 1);

    *link = (Link){.current = -1, .fd = fd, .out = g_string_new(NULL)};
    return link;
}

static bool add_server(Link *link, const Address *address, const Options *options, GError **error)
{
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    Server *server = &link->servers[link->count];
    char digits[TEXT_INTEGER_SIZE];
    const int failure = getaddrinfo(address->host, text_from_integer(digits, address->port), &hints,
                                    &server->addresses);

    if (failure)
        return problem(error, tr("cannot find the host %s: %s"), address->host,
                       gai_strerror(failure));
    if (options->invite_address.tls &&
        !(server->tls = tls_new(address->host, options->ca, error))) {
        freeaddrinfo(server->addresses);
        return false;
    }
    link->count++;
    return true;
}

Link *link_new(const Options *options, GError **error)
{
    Link *link = link_adopt(-1);
    g_autoptr(GError) cause = NULL;

    link->page = options->page;
    for (int i = 0; i < options->server_count; i++)
        add_server(link, &options->servers[i], options, cause ? NULL : &cause);
    if (link->count > 0)
        return link;
    g_propagate_error(error, g_steal_pointer(&cause));
    link_free(link);
    return NULL;
}

static void close_socket(Link *link)
{
    if (link->fd >= 0)
        close(link->fd);
    link->fd = -1;
    link->connecting = false;
    g_clear_pointer(&link->tunnel, tunnel_free);
    g_string_truncate(link->out, 0);
}

void link_free(Link *link)
{
    close_socket(link);
    for (Server *server = link->servers; server < link->servers + link->count; server++) {
        freeaddrinfo(server->addresses);
        g_clear_pointer(&server->tls, tls_free);
    }
    framer_clear(&link->in);
    g_string_free(link->out, TRUE);
    g_free(link->cause);
    g_free(link);
}

static void end(Link *link, const char *cause)
{
    close_socket(link);
    if (!link->cause)
        link->cause = g_strdup(cause);
}

void link_break(Link *link, const char *cause)
{
    end(link, cause);
    framer_clear(&link->in);
}

static bool start_connecting(Link *link, const struct addrinfo *address)
{
    link->fd = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (link->fd < 0)
        return false;
    setsockopt(link->fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(link->fd, SOL_SOCKET, SO_KEEPALIVE, &(int){1}, sizeof(int));
    link->connecting =
        connect(link->fd, address->ai_addr, address->ai_addrlen) == 0 || errno == EINPROGRESS;
    return link->connecting;
}

static bool turn_to_next_server(Link *link)
{
    if (link->untried == 0)
        return false;
    link->untried--;
    link->current = (link->current + 1) % link->count;
    link->next = link->servers[link->current].addresses;
    link->tls = link->servers[link->current].tls;
    return true;
}

static void try_next_address(Link *link, int cause)
{
    while (link->next || turn_to_next_server(link)) {
        const struct addrinfo *address = link->next;

        link->next = address->ai_next;
        close_socket(link);
        if (start_connecting(link, address))
            return;
        /* That this machine lacks IPv6 says less than what IPv4 has answered. */
        cause = cause && (errno == EAFNOSUPPORT || errno == EADDRNOTAVAIL) ? cause : errno;
    }
    end(link, g_strerror(cause));
}

static void connect_to_untried(Link *link)
{
    framer_clear(&link->in);
    g_clear_pointer(&link->cause, g_free);
    link->garbled = false;
    link->next = NULL;
    try_next_address(link, link->count > 0 ? 0 : ENOTCONN);
}

void link_connect(Link *link)
{
    link->untried = link->count;
    connect_to_untried(link);
}

bool link_try_another(Link *link)
{
    if (link->untried == 0)
        return false;
    connect_to_untried(link);
    return true;
}

void link_time_out(Link *link)
{
    if (link->connecting)
        try_next_address(link, ETIMEDOUT);
    else
        link_break(link, tr("it does not answer"));
}

const char *link_cause(Link *link)
{
    return framer_peek(&link->in, LINE_LENGTH_MAX).kind == FRAME_NONE ? link->cause : NULL;
}

struct pollfd link_poll(const Link *link)
{
    const bool can_send = link->out->len > 0 && !(link->tls && tls_is_shaking_hands(link->tls));

    return (struct pollfd){.fd = link->fd,
                           .events = link->connecting || can_send ? POLLIN | POLLOUT : POLLIN};
}

static void finish_connecting(Link *link)
{
    int cause = 0;

    getsockopt(link->fd, SOL_SOCKET, SO_ERROR, &cause, &(socklen_t){sizeof cause});
    link->connecting = false;
    if (cause)
        try_next_address(link, cause);
    else if (link->tls)
        tls_attach(link->tls, link->fd);
    if (!cause && link->page)
        link->tunnel = tunnel_new(link->page, link->out, &link->in);
}

/* A failure is left for the next read to find, since what came before it still counts. */
static void send_some(Link *link)
{
    GString *out = link->out;
    const ssize_t sent = link->tls ? tls_send(link->tls, out->str, out->len)
                                   : send(link->fd, out->str, out->len, MSG_NOSIGNAL);

    if (sent > 0)
        g_string_erase(out, 0, sent);
}

static void take_bytes(Link *link, const char *bytes, size_t length)
{
    g_autofree char *cause =
        link->tunnel ? g_strdup(tunnel_feed(link->tunnel, bytes, length)) : NULL;

    if (!link->tunnel)
        framer_feed(&link->in, bytes, length);
    if (cause)
        end(link, cause);
}

static void receive_some(Link *link)
{
    char bytes[CHUNK];
    const ssize_t count = link->tls ? tls_receive(link->tls, bytes, sizeof bytes)
                                    : recv(link->fd, bytes, sizeof bytes, 0);

    if (count > 0)
        take_bytes(link, bytes, (size_t)count);
    else if (count == 0)
        end(link, tr("it closed the connection"));
    else if (errno != EAGAIN && errno != EINTR)
        end(link, link->tls && errno == EPROTO ? tls_cause(link->tls) : g_strerror(errno));
}

void link_pump(Link *link)
{
    if (link->connecting)
        finish_connecting(link);
    if (link->connecting || link->fd < 0)
        return;
    if (link->out->len > 0 && !(link->tls && tls_is_shaking_hands(link->tls)))
        send_some(link);
    receive_some(link);
}

void link_send(Link *link, const char *line)
{
    if (link->fd < 0 || link->connecting)
        return;
    if (link->tunnel)
        tunnel_send(link->tunnel, line);
    else
        g_string_append_printf(link->out, "%s\n", line);
    send_some(link);
}

bool link_is_garbled(const Link *link)
{
    return link->garbled;
}

/* False if there is no going on with this server. */
static bool read_message(Decoded *decoded, const Frame *frame)
{
    if (decode_line(decoded, frame->text, frame->length))
        return true;
    if (!decoded->has_type || decoded->message.type == MESSAGE_WELCOME)
        return false;
    decoded->message.type = MESSAGE_UNKNOWN;
    return true;
}

bool link_receive(Link *link, Decoded *decoded)
{
    for (Frame frame; (frame = framer_peek(&link->in, LINE_LENGTH_MAX)).kind != FRAME_NONE;) {
        const bool blank = frame.kind == FRAME_LINE && frame.length == 0;

        decode_clear(decoded);
        if (!blank && (frame.kind != FRAME_LINE || !read_message(decoded, &frame))) {
            link->garbled = true;
            link_break(link, tr("it does not speak this version of the inarow protocol"));
            return false;
        }
        framer_take(&link->in, &frame);
        if (!blank)
            return true;
    }
    return false;
}
