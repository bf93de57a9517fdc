#include "server/server.h"

#include <sodium.h>
#include <unistd.h>

#include "common/base/error.h"
#include "server/core/hub.h"
#include "server/net/connection.h"
#include "server/net/control_socket.h"
#include "server/net/listener.h"
#include "server/net/peer_link.h"
#include "server/services.h"
#include "server/store/directory.h"
#include "server/system/daemon.h"
#include "server/system/job_kinds.h"
#include "server/system/log.h"
#include "server/system/privileges.h"

enum { DRAINING_MAX = 512, DESCRIPTORS_KEPT = 40 };

Millis server_beat(const Server *server)
{
    const HubStats *stats = server->games ? hub_stats(server->games) : NULL;
    const int64_t live = stats ? stats->games[STATUS_PLAYING] + stats->games[STATUS_WAITING] : 0;

    return live == 0                      ? 0
           : live > stats->correspondence ? RUN_CLOCK_BEAT_MS
                                          : RUN_CLOCK_SLOW_BEAT_MS;
}

Moment server_now(Server *server)
{
    return (Moment){run_clock_read(&server->clock, millis_steady(), server_beat(server)),
                    g_get_real_time() / 1000};
}

static int64_t count_micros(void *context G_GNUC_UNUSED)
{
    return g_get_monotonic_time();
}

static void fill_with_entropy(void *context G_GNUC_UNUSED, uint8_t *bytes, size_t length)
{
    randombytes_buf(bytes, length);
}

static StoreUsage measure_store(void *context)
{
    const StoreStats *stats = server_store_stats(context);

    return stats ? stats->usage : (StoreUsage){.spare_bytes = INT64_MAX};
}

static void start_job(void *context, const JobOrder *order)
{
    pool_start(((Server *)context)->pool, order);
}

static void cancel_job(void *context, uint64_t number)
{
    pool_cancel(((Server *)context)->pool, number);
}

static void finish_job(void *context, const JobResult *result)
{
    hub_job_done(((Server *)context)->games, result);
}

/* The hub asks nothing of the archive until the store is open. */
static void save(void *context, const Batch *batch, SaveDone *done, void *argument)
{
    const Archive archive = store_archive(((Server *)context)->store);

    archive.save(archive.context, batch, done, argument);
}

static void load(void *context, GameQuery query, LoadDone *done, void *argument)
{
    const Archive archive = store_archive(((Server *)context)->store);

    archive.load(archive.context, query, done, argument);
}

static void read_prefixes(GArray *prefixes, const GPtrArray *given)
{
    Prefix prefix;

    g_array_set_size(prefixes, 0);
    for (guint i = 0; i < given->len; i++)
        if (prefix_parse(given->pdata[i], &prefix))
            g_array_append_val(prefixes, prefix);
}

static Policy policy_in_force(const Server *server)
{
    const int64_t spare = server->descriptor_limit - DESCRIPTORS_KEPT - server->listeners->len -
                          (int64_t)server->network.draining_max *
                              (listeners_serve(server->listeners, SERVICE_PROXY) ? 2 : 1);
    const int64_t allowed = MAX(spare, 1);
    Policy policy = server->settings->policy;

    if (policy.max_connections > allowed)
        log_line(LOG_LEVEL_WARN,
                 "the descriptor limit allows only %" G_GINT64_FORMAT " connections", allowed);
    if (policy.max_connections == 0 || policy.max_connections > allowed)
        policy.max_connections = allowed;
    return policy;
}

/* Each of several servers limits its own connections. */
static Policy policy_for_all(const Server *server)
{
    Policy policy = server->settings->policy;

    policy.max_connections = G_MAXINT32;
    return policy;
}

void server_apply_settings(Server *server)
{
    const Settings *settings = server->settings;
    Network *network = &server->network;
    const Policy policy = policy_in_force(server);

    log_set_level(settings->log_level);
    read_prefixes(network->trusted, settings->trust);
    read_prefixes(network->proxies, settings->proxy);
    network->public_url = settings->public_url;
    network->public_tls = settings->public_tls;
    network->has_public_address = settings->public_address &&
                                  address_parse(settings->public_address, &network->public_address);
    if (server->store)
        store_set_sync(server->store, settings->sync);
    if (server->relay)
        edge_set_policy(relay_edge(server->relay), &policy);
    if (server->games)
        hub_set_policy(server->games, server->relay ? (Policy[]){policy_for_all(server)} : &policy);
}

bool server_load_certificate(Server *server, const Settings *settings, GError **error)
{
    if (!listeners_serve(server->listeners, SERVICE_TLS) &&
        !listeners_serve(server->listeners, SERVICE_HTTPS))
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
    SystemUser user = {0};

    if (!privileges_find_user(settings->user, &user, error) ||
        !services_take_sockets(server, error))
        return false;
    if (settings->daemon && settings->serve_fd->len == 0)
        daemon_close_inherited();
    if ((settings->daemon && !daemon_detach(error)) ||
        (settings->pidfile && !pidfile_take(&server->pidfile, settings->pidfile, error)) ||
        (settings->serve_fd->len == 0 && !services_bind(server->listeners, settings, error)) ||
        !server_load_certificate(server, settings, error))
        return false;
    if (settings->log_file)
        privileges_make_file(&user, settings->log_file);
    /* The log is opened as the user, who may be able to put a link in its place. */
    return (settings->no_store || privileges_make_directory(&user, settings->data_dir, error)) &&
           privileges_drop(&user, error) &&
           log_sink_open(settings->log_file, settings->daemon, error);
}

static bool lock_directory(Server *server, GError **error)
{
    return server->settings->no_store ||
           (server->directory_lock = directory_lock(server->settings->data_dir, error)) >= 0;
}

static void announce_store(const Settings *settings, const Recovered *recovered)
{
    if (settings->no_store)
        log_line(LOG_LEVEL_INFO, "inarowd " PACKAGE_VERSION " keeps nothing on disk");
    else
        log_line(LOG_LEVEL_INFO, "inarowd " PACKAGE_VERSION " stores games in %s; %u are live",
                 settings->data_dir, recovered->games->len);
}

bool server_open_store(Server *server, GError **error)
{
    const Settings *settings = server->settings;
    g_autofree char *path = settings->no_store ? NULL : directory_database(settings->data_dir);
    StoreSetup setup = {path, .random = randombytes_random(), .wall = server_now(server).wall,
                        .retention = settings_retention(settings)};
    g_autoptr(GError) refusal = NULL;
    Recovered recovered;

    fill_with_entropy(NULL, setup.key, sizeof setup.key);
    server->store = store_open(&setup, &recovered, &refusal);
    if (!server->store) {
        if (!g_error_matches(refusal, STORE_ERROR, STORE_ERROR_NOT_NOW))
            return problem(error, "%s", refusal->message);
        if (server->failed_openings++ == 0)
            log_line(LOG_LEVEL_ERROR, "%s; paused until the store can be opened", refusal->message);
        return true;
    }
    store_set_sync(server->store, settings->sync);
    store_commit_beside(server->store, server->network.base);
    announce_store(settings, &recovered);
    hub_open(server->games, &recovered, server_now(server));
    return true;
}

static Ports ports_with(Server *server, const PeerPorts *ports)
{
    return (Ports){server,    *ports,     fill_with_entropy, count_micros, measure_store,
                   start_job, cancel_job, log_limited_va,    log_kept_va};
}

static HubSetup hub_setup(Server *server, const PeerPorts *ports, Archive archive)
{
    HubSetup setup = {
        .policy = policy_for_all(server),
        .ports = ports_with(server, ports),
        .archive = archive,
        .now = server_now(server),
    };

    if (server->settings->seed)
        setup.seed = g_ascii_strtoull(server->settings->seed, NULL, 10);
    else
        fill_with_entropy(NULL, (uint8_t *)&setup.seed, sizeof setup.seed);
    return setup;
}

/* The threads end with the hub, so that the next gets none of their results. */
static void stop_games(void *context)
{
    Server *server = context;

    g_clear_pointer(&server->pool, pool_free);
    g_clear_pointer(&server->games, hub_free);
}

static Hub *start_games(void *context, const PeerPorts *ports, Archive archive,
                        Recovered *recovered, GError **error)
{
    Server *server = context;
    static const JobKind *const kinds[JOB_CLASSES] = {[JOB_SEARCH] = &SEARCH_JOB,
                                                      [JOB_PASSWORD] = &PASSWORD_JOB,
                                                      [JOB_REVIEW] = &REVIEW_JOB,
                                                      [JOB_ANALYSIS] = &ANALYSIS_JOB};

    server->games = hub_new((HubSetup[]){hub_setup(server, ports, archive)});
    server->pool = pool_new(server->network.base, kinds, finish_job, server, error);
    if (server->pool && recovered)
        hub_open(server->games, recovered, server_now(server));
    return server->pool ? server->games : NULL;
}

static bool start_alone(Server *server, GError **error)
{
    if (!start_games(server, &PEER_LINK_PORTS, (Archive){server, save, load}, NULL, error))
        return false;
    server->network.edge = hub_edge(server->games);
    server_apply_settings(server);
    return server_open_store(server, error);
}

static bool start_among_others(Server *server, GError **error)
{
    const Settings *settings = server->settings;
    g_autofree char *address = services_node_address(server, error);

    if (!address)
        return false;
    log_line(LOG_LEVEL_INFO, "inarowd " PACKAGE_VERSION " stores games in PostgreSQL");
    server->relay = relay_new((Ports[]){ports_with(server, &PEER_LINK_PORTS)}, server_now(server));
    server->network.edge = relay_edge(server->relay);
    server->node = node_new(&server->network, server->relay,
                            &(NodeSetup){settings->database, address, settings->lease, server,
                                         start_games, stop_games});
    server_apply_settings(server);
    return true;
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
                    .proxies = g_array_new(FALSE, FALSE, sizeof(Prefix)),
                    .draining_max = (guint)CLAMP(limit / 16, 1, DRAINING_MAX)},
    };
    log_set_level(settings->log_level);
    if (sodium_init() < 0)
        return problem(error, "the system gives no random numbers");
    if (!take_place(server, error) || !lock_directory(server, error))
        return false;
    server->network.base = event_base_new();
    if (!server->network.base)
        return problem_errno(error, "cannot start the event loop");
    return (settings->database ? start_among_others : start_alone)(server, error) &&
           services_start(server, error);
}

void server_stop(Server *server)
{
    Network *network = &server->network;

    g_clear_pointer(&server->node, node_free);
    services_stop(server);
    g_clear_pointer(&server->relay, relay_free);
    connection_cut_off_closing(network);
    stop_games(server);
    g_clear_pointer(&server->store, store_close);
    g_clear_pointer(&network->base, event_base_free);
    g_clear_pointer(&network->tls, tls_context_free);
    g_array_unref(network->trusted);
    g_array_unref(network->proxies);
    if (server->directory_lock >= 0) {
        control_socket_remove(server->directory_lock);
        close(server->directory_lock);
    }
    pidfile_release(&server->pidfile);
    settings_free(server->settings);
    log_close();
}
