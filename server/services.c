#include "server/services.h"

#include <errno.h>

#include "common/base/error.h"
#include "server/core/hub.h"
#include "server/metrics.h"
#include "server/net/control_socket.h"
#include "server/net/line.h"
#include "server/net/listener.h"
#include "server/net/proxy.h"
#include "server/system/log.h"
#include "server/system/systemd.h"

enum { METRICS_CONNECTIONS_MAX = 8 };

static void adopt_socket(void *listeners, int fd, const char *name)
{
    listeners_adopt(listeners, fd, (Service)vocabulary_find(SERVICE_WORDS, name, SERVICE_PLAIN));
}

bool services_bind(GPtrArray *listeners, const Settings *settings, GError **error)
{
    if (!settings->database && listeners_serve(listeners, SERVICE_NODE))
        return problem(error, "the inherited socket named node needs the setting database");
    return (listeners->len > 0 || settings->listen->len > 0 ||
            listeners_bind_default(listeners, error)) &&
           listeners_bind(listeners, settings->listen, SERVICE_PLAIN, error) &&
           listeners_bind(listeners, settings->tls_listen, SERVICE_TLS, error) &&
           listeners_bind(listeners, settings->http, SERVICE_HTTP, error) &&
           listeners_bind(listeners, settings->https, SERVICE_HTTPS, error) &&
           listeners_bind(listeners, settings->metrics, SERVICE_METRICS, error) &&
           listeners_bind(listeners, settings->proxy_listen, SERVICE_PROXY, error) &&
           (!settings->database ||
            listeners_bind(listeners, settings->node_listen, SERVICE_NODE, error));
}

static bool serve_inherited(Server *server, GError **error)
{
    const GPtrArray *numbers = server->settings->serve_fd;
    const Endpoint here = endpoint_from(&(struct sockaddr){.sa_family = AF_UNIX});

    for (guint i = 0; i < numbers->len; i++) {
        const guint64 number = g_ascii_strtoull(numbers->pdata[i], NULL, 10);
        const int fd = (int)MIN(number, INT_MAX);
        if (getsockopt(fd, SOL_SOCKET, SO_TYPE, &(int){0}, &(socklen_t){sizeof(int)}) != 0)
            return problem_errno(error, "cannot serve descriptor %d", fd);
        evutil_make_socket_nonblocking(fd);
        line_accept(&server->network, fd, &here, LINE_PLAIN);
    }
    return true;
}

char *services_node_address(const Server *server, GError **error)
{
    for (guint i = 0; i < server->listeners->len && !server->settings->node_address; i++) {
        const Listener *listener = server->listeners->pdata[i];
        const Endpoint local = network_local_endpoint(listener->fd);

        if (listener->service == SERVICE_NODE && !endpoint_is_everywhere(&local))
            return g_strdup(endpoint_text(&local).text);
    }
    if (!server->settings->node_address)
        problem_of_kind(error, PROBLEM_CONFIGURATION,
                        "node-listen is on all addresses, so node-address must be set to the "
                        "address at which the other servers reach this one");
    return g_strdup(server->settings->node_address);
}

/* Among several servers, each counts its own connections, and the owner all else. */
static ServerStats gather_stats(const Server *server)
{
    const Hub *hub = server->games;
    ServerStats stats = {hub ? *hub_stats(hub) : (HubStats){0}, server->network.edge->stats,
                         .owns_games = hub != NULL};

    if (server->node)
        stats.hub.paused = node_is_paused(server->node);
    stats.healthy = !stats.hub.paused || (server->node && node_awaits_takeover(server->node));
    for (Refusal refusal = 0; server->node && hub && refusal < REFUSAL_KINDS; refusal++)
        stats.edge.refusals[refusal] += hub_edge(hub)->stats.refusals[refusal];
    return stats;
}

static void serve_metrics(void *context, const char *path, HttpResponse *response)
{
    const Server *server = context;
    const Retention retention = settings_retention(server->settings);
    const ServerStats stats = gather_stats(server);

    metrics_respond(&stats, server_store_stats(server), &retention, path, response);
}

static void accept_connection(void *context, Service service, int fd, const Endpoint *remote)
{
    Server *server = context;

    if (service == SERVICE_METRICS)
        http_accept(server->metrics, fd, remote);
    else if (service == SERVICE_NODE)
        node_accept(server->node, fd);
    else if (service == SERVICE_PROXY)
        proxy_accept(&server->network, fd, remote);
    else if (service == SERVICE_HTTP || service == SERVICE_HTTPS)
        web_accept(server->web, fd, remote, service == SERVICE_HTTPS);
    else
        line_accept(&server->network, fd, remote,
                    service == SERVICE_PLAIN ? LINE_PLAIN
                    : service == SERVICE_TLS ? LINE_TLS
                                             : LINE_CONTROL);
}

static void listen_for_control(const Server *server)
{
    const int fd = server->directory_lock < 0 ? -1 : control_socket_listen(server->directory_lock);

    if (fd >= 0)
        listeners_adopt(server->listeners, fd, SERVICE_CONTROL);
    else if (server->directory_lock >= 0)
        log_line(LOG_LEVEL_WARN, "--control will not work: cannot make its socket: %s",
                 g_strerror(errno));
}

static void find_page(Server *server)
{
    Network *network = &server->network;

    for (guint i = 0; i < server->listeners->len && !network->has_page; i++) {
        const Listener *listener = server->listeners->pdata[i];

        network->page_tls = listener->service == SERVICE_HTTPS;
        network->has_page = network->page_tls || listener->service == SERVICE_HTTP;
        network->page = network_local_endpoint(listener->fd);
    }
    for (guint i = server->listeners->len; i-- > 0;) {
        const Listener *listener = server->listeners->pdata[i];

        if (listener->service == SERVICE_HTTPS)
            network->https_port = network_local_endpoint(listener->fd).port;
    }
    server->web = network->has_page ? web_new(network) : NULL;
}

bool services_start(Server *server, GError **error)
{
    listen_for_control(server);
    find_page(server);
    server->metrics = http_new(&server->network, METRICS_CONNECTIONS_MAX, serve_metrics, server);
    for (guint i = 0; i < server->listeners->len; i++)
        listener_start(server->listeners->pdata[i], &server->network, accept_connection, server);
    return serve_inherited(server, error);
}

bool services_take_sockets(Server *server, GError **error)
{
    return systemd_take_sockets(adopt_socket, server->listeners, error);
}

void services_stop(Server *server)
{
    g_clear_pointer(&server->metrics, http_free);
    g_clear_pointer(&server->web, web_free);
    g_clear_pointer(&server->listeners, g_ptr_array_unref);
    proxy_cut_off(&server->network);
}
