#include "server/net/listener.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <unistd.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "server/system/log.h"

/* A flood of connections must not keep the loop from the games. */
enum { ACCEPTS_A_PASS = 32, REST_MICROS = 100 * 1000 };

const char *const SERVICE_WORDS[] = {"plain", "tls",   "metrics", "proxy",
                                     "http",  "https", "node",    NULL};

/* Accepted sockets inherit all of these. Together they find a vanished peer in about a minute,
 * whether or not something is waiting to be sent to it. */
static const struct {
    int level;
    int name;
    int value;
} SOCKET_OPTIONS[] = {
    {SOL_SOCKET, SO_REUSEADDR, 1},
    {IPPROTO_TCP, TCP_NODELAY, 1},
    {SOL_SOCKET, SO_KEEPALIVE, 1},
#ifdef TCP_KEEPIDLE
    {IPPROTO_TCP, TCP_KEEPIDLE, 30},
    {IPPROTO_TCP, TCP_KEEPINTVL, 10},
    {IPPROTO_TCP, TCP_KEEPCNT, 3},
#endif
#ifdef TCP_USER_TIMEOUT
    {IPPROTO_TCP, TCP_USER_TIMEOUT, 60 * 1000},
#endif
#ifdef TCP_NOTSENT_LOWAT
    {IPPROTO_TCP, TCP_NOTSENT_LOWAT, 64 * 1024},
#endif
};

static void listener_free(gpointer data)
{
    Listener *listener = data;

    g_clear_pointer(&listener->rest, event_free);
    g_clear_pointer(&listener->readable, event_free);
    close(listener->fd);
    g_free(listener);
}

GPtrArray *listeners_new(void)
{
    return g_ptr_array_new_with_free_func(listener_free);
}

static void set_options(int fd)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SOCKET_OPTIONS); i++)
        setsockopt(fd, SOCKET_OPTIONS[i].level, SOCKET_OPTIONS[i].name, &SOCKET_OPTIONS[i].value,
                   sizeof(int));
}

static Listener *add(GPtrArray *listeners, int fd, Service service)
{
    Listener *listener = g_new(Listener, 1);

    *listener = (Listener){.fd = fd, .service = service};
    evutil_make_socket_nonblocking(fd);
    g_ptr_array_add(listeners, listener);
    return listener;
}

void listeners_adopt(GPtrArray *listeners, int fd, Service service)
{
    add(listeners, fd, service)->inherited = true;
}

/* Returns 0, or errno. */
static int bind_one(GPtrArray *listeners, const struct addrinfo *found, Service service)
{
    const int fd = socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);

    if (fd < 0)
        return errno;
    set_options(fd);
    if (found->ai_family == AF_INET6)
        setsockopt(fd, IPPROTO_IPV6, IPV6_V6ONLY, &(int){1}, sizeof(int));
    if (bind(fd, found->ai_addr, found->ai_addrlen) != 0 || listen(fd, SOMAXCONN) != 0) {
        const int cause = errno;
        close(fd);
        return cause;
    }
    add(listeners, fd, service);
    return 0;
}

static bool is_absent(int cause)
{
    return cause == EAFNOSUPPORT || cause == EADDRNOTAVAIL;
}

static bool is_repeat(const struct addrinfo *list, const struct addrinfo *found)
{
    for (; list != found; list = list->ai_next)
        if (list->ai_addrlen == found->ai_addrlen &&
            memcmp(list->ai_addr, found->ai_addr, found->ai_addrlen) == 0)
            return true;
    return false;
}

/* A name may stand for several addresses, of which this machine need not have all. */
static bool bind_address(GPtrArray *listeners, const char *text, Service service, bool optional,
                         GError **error)
{
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    const guint before = listeners->len;
    struct addrinfo *list = NULL;
    char digits[TEXT_INTEGER_SIZE];
    Address address;
    int cause = 0;

    address_parse(text, &address);
    const int failure =
        getaddrinfo(address.host, text_from_integer(digits, address.port), &hints, &list);
    if (failure)
        return optional || problem(error, "cannot listen on %s: %s", text, gai_strerror(failure));
    for (const struct addrinfo *found = list; found && (!cause || is_absent(cause));
         found = found->ai_next)
        cause = is_repeat(list, found) ? cause : bind_one(listeners, found, service);
    freeaddrinfo(list);
    if (!cause || (is_absent(cause) && (optional || listeners->len > before)))
        return true;
    return problem(error, "cannot listen on %s: %s", text, g_strerror(cause));
}

bool listeners_serve(const GPtrArray *listeners, Service service)
{
    for (guint i = 0; i < listeners->len; i++)
        if (((const Listener *)listeners->pdata[i])->service == service)
            return true;
    return false;
}

bool listeners_bind(GPtrArray *listeners, const GPtrArray *addresses, Service service,
                    GError **error)
{
    if (listeners_serve(listeners, service))
        return true;
    for (guint i = 0; i < addresses->len; i++) {
        /* Beside another address, "all IPv6 addresses" may well be none. */
        const bool optional = addresses->len > 1 && g_str_has_prefix(addresses->pdata[i], "[::]:");
        if (!bind_address(listeners, addresses->pdata[i], service, optional, error))
            return false;
    }
    return true;
}

bool listeners_bind_default(GPtrArray *listeners, GError **error)
{
    return bind_address(listeners, "127.0.0.1:7333", SERVICE_PLAIN, false, error) &&
           bind_address(listeners, "[::1]:7333", SERVICE_PLAIN, true, error);
}

static void on_rested(evutil_socket_t fd G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *argument)
{
    event_add(((Listener *)argument)->readable, NULL);
}

/* Out of descriptors, it would spin. */
static void rest(Listener *listener)
{
    log_limited(LOG_LEVEL_WARN, "cannot accept connections for a moment: %s", g_strerror(errno));
    edge_count_refusal(listener->network->edge, REFUSAL_DESCRIPTORS);
    event_del(listener->readable);
    evtimer_add(listener->rest, &(struct timeval){.tv_usec = REST_MICROS});
}

static void on_readable(evutil_socket_t listening, short what G_GNUC_UNUSED, void *argument)
{
    Listener *listener = argument;

    for (int i = 0; i < ACCEPTS_A_PASS; i++) {
        struct sockaddr_storage address = {0};
        const int fd = accept4(listening, (struct sockaddr *)&address, &(socklen_t){sizeof address},
                               SOCK_NONBLOCK | SOCK_CLOEXEC);

        if (fd < 0 && errno != EAGAIN && errno != EINTR && errno != ECONNABORTED)
            rest(listener);
        if (fd < 0)
            return;
        /* Connections that came before this process did have inherited nothing from us. */
        if (listener->inherited)
            set_options(fd);
        const Endpoint remote = endpoint_from((const struct sockaddr *)&address);
        listener->accept(listener->context, listener->service, fd, &remote);
    }
}

void listener_start(Listener *listener, Network *network, ListenerAccept *accept, void *context)
{
    listener->network = network;
    listener->accept = accept;
    listener->context = context;
    listener->rest = evtimer_new(network->base, on_rested, listener);
    listener->readable =
        event_new(network->base, listener->fd, EV_READ | EV_PERSIST, on_readable, listener);
    event_add(listener->readable, NULL);
}

void listener_announce(const Listener *listener)
{
    const Endpoint local = network_local_endpoint(listener->fd);

    if (listener->service == SERVICE_PLAIN)
        log_always("listening on %s", endpoint_text(&local).text);
    else if (listener->service != SERVICE_CONTROL)
        log_always("listening on %s (%s)", endpoint_text(&local).text,
                   SERVICE_WORDS[listener->service]);
}
