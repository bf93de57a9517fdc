#include "server/server.h"

#include <sodium.h>
#include <unistd.h>

#include "common/base/error.h"
#include "server/store/directory.h"
#include "server/system/account.h"
#include "server/system/daemon.h"
#include "server/system/log.h"
#include "server/system/systemd.h"

enum { CLOSING_MAX = 512, DESCRIPTORS_KEPT = 32 };

Moment server_now(void)
{
    return (Moment){g_get_monotonic_time() / 1000, g_get_real_time() / 1000};
}

static void fill_with_entropy(void *context G_GNUC_UNUSED, uint8_t *bytes, size_t length)
{
    randombytes_buf(bytes, length);
}

static void start_search(void *context, Ticket ticket, const Board *board, Millis budget,
                         uint64_t seed)
{
    workers_search(((Server *)context)->workers, ticket, board, budget, seed);
}

static void cancel_search(void *context, Ticket ticket)
{
    workers_cancel(((Server *)context)->workers, ticket);
}

static void finish_search(void *context, Ticket ticket, Cell cell)
{
    hub_search_done(((Server *)context)->network.hub, ticket, cell);
}

static void apply_trust(GArray *trusted, const GPtrArray *given)
{
    Prefix prefix;

    g_array_set_size(trusted, 0);
    for (guint i = 0; i < given->len; i++)
        if (prefix_parse(given->pdata[i], &prefix))
            g_array_append_val(trusted, prefix);
}

static Policy policy_in_force(const Server *server)
{
    const int64_t spare = server->descriptor_limit - DESCRIPTORS_KEPT - server->listeners->len -
                          server->network.closing_max;
    const int64_t allowed = MAX(spare, 1);
    Policy policy = server->settings->policy;

    if (policy.max_connections > allowed)
        log_line(LOG_LEVEL_WARN,
                 "the descriptor limit allows only %" G_GINT64_FORMAT " connections", allowed);
    if (policy.max_connections == 0 || policy.max_connections > allowed)
        policy.max_connections = allowed;
    return policy;
}

void server_apply_settings(Server *server)
{
    const Settings *settings = server->settings;
    Network *network = &server->network;
    const Policy policy = policy_in_force(server);

    log_set_level(settings->log_level);
    apply_trust(network->trusted, settings->trust);
    network->has_public_address = settings->public_address &&
                                  address_parse(settings->public_address, &network->public_address);
    store_set_sync(server->store, settings->sync);
    hub_set_policy(network->hub, &policy);
}

bool server_load_certificate(Server *server, const Settings *settings, GError **error)
{
    if (!listeners_serve(server->listeners, SERVICE_TLS))
        return true;
    if (!settings->tls_cert)
        return problem_of_kind(error, PROBLEM_CONFIGURATION,
                               "a TLS socket needs tls-cert and tls-key");
    TlsContext *context = tls_context_new(settings->tls_cert, settings->tls_key, error);
    if (!context)
        return false;
    g_clear_pointer(&server->network.tls, tls_context_free);
    server->network.tls = context;
    return true;
}

/* All that may need root comes first. */
static bool take_place(Server *server, GError **error)
{
    const Settings *settings = server->settings;
    Account account = {0};

    if (!account_find(settings->user, &account, error) ||
        !systemd_adopt_sockets(server->listeners, error))
        return false;
    if (settings->daemon && settings->serve_fd->len == 0)
        daemon_close_inherited();
    if ((settings->daemon && !daemon_detach(error)) ||
        (settings->pidfile && !pidfile_take(&server->pidfile, settings->pidfile, error)) ||
        (settings->serve_fd->len == 0 && !listeners_bind(server->listeners, settings, error)) ||
        !server_load_certificate(server, settings, error))
        return false;
    if (settings->log_file)
        account_make_file(&account, settings->log_file);
    /* The log is opened as the user, who may be able to put a link in its place. */
    return (settings->no_store || account_make_directory(&account, settings->data_dir, error)) &&
           account_become(&account, error) && log_open(settings->log_file, settings->daemon, error);
}

static bool open_store(Server *server, GError **error)
{
    const Settings *settings = server->settings;
    g_autofree char *path = NULL;
    IdAllocator fresh = {0};

    if (!settings->no_store) {
        server->directory_lock = directory_lock(settings->data_dir, error);
        path = server->directory_lock < 0 ? NULL : directory_database(settings->data_dir, error);
        if (!path)
            return false;
    }
    fill_with_entropy(NULL, fresh.key, sizeof fresh.key);
    server->store = store_open(path, &fresh, error);
    return server->store != NULL;
}

static void start_hub(Server *server)
{
    HubSetup setup = {
        .policy = server->settings->policy,
        .ports = {server, .entropy = fill_with_entropy, .search = start_search,
                  .cancel = cancel_search, .log = log_limited_va},
        .archive = store_archive(server->store),
        .allocator = store_allocator(server->store),
        .now = server_now(),
    };
    size_t count = 0;
    g_autofree StoredGame *live = store_take_live_games(server->store, &count);

    connection_provide_ports(&setup.ports);
    if (server->settings->seed)
        setup.seed = g_ascii_strtoull(server->settings->seed, NULL, 10);
    else
        fill_with_entropy(NULL, (uint8_t *)&setup.seed, sizeof setup.seed);
    server->network.hub = hub_new(&setup);
    server_apply_settings(server);
    for (size_t i = 0; i < count; i++)
        hub_restore(server->network.hub, &live[i]);
    if (server->settings->no_store)
        log_line(LOG_LEVEL_INFO, "inarowd " PACKAGE_VERSION " keeps nothing on disk");
    else
        log_line(LOG_LEVEL_INFO, "inarowd " PACKAGE_VERSION " stores games in %s; %zu are live",
                 server->settings->data_dir, count);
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
        connection_accept(&server->network, fd, &here, false);
    }
    return true;
}

static void start_listeners(Server *server)
{
    server->metrics = metrics_new(server->network.base, server->network.hub, server->store);
    for (guint i = 0; i < server->listeners->len; i++) {
        Listener *listener = server->listeners->pdata[i];
        listener_start(listener, &server->network);
        if (listener->service == SERVICE_METRICS)
            metrics_serve(server->metrics, listener);
    }
}

bool server_start(Server *server, const Options *options, Settings *settings, GError **error)
{
    const int64_t limit = daemon_raise_descriptor_limit();

    *server = (Server){
        .options = options,
        .settings = settings,
        .descriptor_limit = limit,
        .directory_lock = -1,
        .listeners = listeners_new(),
        .network = {.trusted = g_array_new(FALSE, FALSE, sizeof(Prefix)),
                    .closing_max = (guint)CLAMP(limit / 16, 1, CLOSING_MAX)},
    };
    log_set_level(settings->log_level);
    if (sodium_init() < 0)
        return problem(error, "the system gives no random numbers");
    if (!take_place(server, error) || !open_store(server, error))
        return false;
    server->network.base = event_base_new();
    if (!server->network.base)
        return problem_errno(error, "cannot start the event loop");
    server->workers = workers_new(server->network.base, finish_search, server, error);
    if (!server->workers)
        return false;
    start_hub(server);
    start_listeners(server);
    return serve_inherited(server, error);
}

void server_stop(Server *server)
{
    Network *network = &server->network;

    g_clear_pointer(&server->metrics, metrics_free);
    g_clear_pointer(&server->listeners, g_ptr_array_unref);
    connection_cut_off_closing(network);
    g_clear_pointer(&server->workers, workers_free);
    g_clear_pointer(&network->hub, hub_free);
    g_clear_pointer(&server->store, store_close);
    g_clear_pointer(&network->base, event_base_free);
    g_clear_pointer(&network->tls, tls_context_free);
    g_array_unref(network->trusted);
    if (server->directory_lock >= 0)
        close(server->directory_lock);
    pidfile_release(&server->pidfile);
    settings_free(server->settings);
    log_close();
}
