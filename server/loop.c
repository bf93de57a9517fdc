#include "server/loop.h"

#include <signal.h>

#include "server/core/hub.h"
#include "server/net/listener.h"
#include "server/net/proxy.h"
#include "server/reload.h"
#include "server/system/daemon.h"
#include "server/system/log.h"
#include "server/system/systemd.h"

enum {
    TICK_MS = 1000,
    MAINTAIN_AGAIN_MS = 4,
    FAREWELL_MS = 300,
    HANDOVER_MS = 2000,
};

static const int SIGNALS[] = {SIGTERM, SIGINT, SIGHUP};

typedef struct {
    Server *server;
    struct event *signals[G_N_ELEMENTS(SIGNALS)];
    struct event *tick;
    struct event *maintenance;
    struct event *alarm;
    Millis alarm_at;
    GError *failure;
    bool stopping;
    bool maintenance_waits; /* for the end of a commit */
} Loop;

static volatile sig_atomic_t stop_asked_early;

static void on_signal_outside_loop(int number)
{
    if (number != SIGHUP)
        stop_asked_early = 1;
}

void loop_catch_signals(void)
{
    /* A write that fails must say so. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++)
        signal(SIGNALS[i], on_signal_outside_loop);
}

static void start_timer(struct event *timer, Millis wait)
{
    const struct timeval span = {(time_t)(wait / 1000), (suseconds_t)(wait % 1000 * 1000)};

    evtimer_add(timer, &span);
}

static void on_signal(evutil_socket_t number, short what G_GNUC_UNUSED, void *argument)
{
    Loop *loop = argument;

    if (number != SIGHUP) {
        loop->stopping = true;
    } else if (!loop->stopping) {
        systemd_notify("RELOADING=1");
        reload_all(loop->server);
        systemd_notify("READY=1");
    }
}

static void on_tick(evutil_socket_t fd G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                    void *argument G_GNUC_UNUSED)
{
    log_tick();
}

static void on_maintenance(evutil_socket_t fd G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                           void *argument)
{
    Loop *loop = argument;
    Server *server = loop->server;
    const Retention retention = settings_retention(server->settings);
    Maintenance outcome = MAINTENANCE_DONE;

    if (loop->stopping || server->node)
        return;
    loop->maintenance_waits = server->store && store_is_committing(server->store);
    if (loop->maintenance_waits)
        return;
    if (server->store)
        outcome = store_maintain(server->store, &retention, server_now(server).wall);
    else if (!server_open_store(server, &loop->failure))
        loop->stopping = true;
    if (outcome == MAINTENANCE_REPAIRED)
        hub_store_again(server->games);
    start_timer(loop->maintenance, outcome == MAINTENANCE_DONE ? TICK_MS : MAINTAIN_AGAIN_MS);
}

static void on_alarm(evutil_socket_t fd G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *argument)
{
    ((Loop *)argument)->alarm_at = MILLIS_NEVER;
}

static void set_alarm(Loop *loop, Millis at, Millis now)
{
    if (at >= loop->alarm_at)
        return;
    loop->alarm_at = at;
    start_timer(loop->alarm, at - now);
}

static void pass_among_others(Loop *loop)
{
    Server *server = loop->server;
    const Retention retention = settings_retention(server->settings);

    edge_set_time(server->network.edge, server_now(server));
    edge_serve(server->network.edge);
    if (!loop->failure && !node_tend(server->node, &retention, &loop->failure))
        loop->stopping = true;
    if (server->games && !loop->failure)
        hub_pass(server->games, server_now(server));
    node_speak(server->node);
}

static void run_pass(Loop *loop)
{
    Server *server = loop->server;
    const Edge *edge = server->network.edge;
    if (loop->maintenance_waits)
        on_maintenance(-1, EV_TIMEOUT, loop);
    const Moment now = server_now(server);
    if (server->node)
        pass_among_others(loop);
    else
        hub_pass(server->games, now);
    log_flush();
    if (server->store && store_needs_maintenance(server->store) && !loop->maintenance_waits)
        event_active(loop->maintenance, EV_TIMEOUT, 0);
    if (server->settings->serve_fd->len > 0 && edge->stats.connections == 0) {
        loop->stopping = true;
        return;
    }
    const Millis own_due = server->node ? edge_next_pass(edge) : MILLIS_NEVER;
    const Millis games_due = server->games ? hub_next_pass(server->games) : MILLIS_NEVER;
    const Millis next = MIN(own_due, games_due);
    const Millis due = server_beat(server) ? MIN(next, now.steady + server_beat(server)) : next;
    if (due > now.steady)
        set_alarm(loop, due, now.steady);
    event_base_loop(server->network.base, EVLOOP_ONCE | (due > now.steady ? 0 : EVLOOP_NONBLOCK));
}

static void hand_over(Loop *loop)
{
    Server *server = loop->server;

    for (const Millis until = millis_steady() + HANDOVER_MS;
         !loop->failure && !node_retire(server->node) && millis_steady() < until;)
        run_pass(loop);
    g_clear_pointer(&server->node, node_free);
}

static void say_farewell(Loop *loop)
{
    Server *server = loop->server;
    Network *network = &server->network;

    loop->stopping = true;
    log_line(LOG_LEVEL_INFO, "stopping");
    systemd_notify("STOPPING=1");
    g_clear_pointer(&server->metrics, http_free);
    g_ptr_array_set_size(server->listeners, 0);
    proxy_cut_off(network);
    network->draining_max = G_MAXUINT;
    if (server->node)
        hand_over(loop);
    if (server->store)
        store_commit_beside(server->store, NULL);
    if (server->relay)
        edge_shut_down(network->edge);
    else
        hub_shut_down(server->games);
    const Millis until = server_now(server).steady + FAREWELL_MS;
    for (Millis now; network->flushing.length + network->draining.length > 0 &&
                     (now = server_now(server).steady) < until;) {
        set_alarm(loop, MIN(until, now + RUN_CLOCK_BEAT_MS), now);
        event_base_loop(network->base, EVLOOP_ONCE);
    }
}

static void open_events(Loop *loop, struct event_base *base)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++) {
        loop->signals[i] = evsignal_new(base, SIGNALS[i], on_signal, loop);
        evsignal_add(loop->signals[i], NULL);
    }
    loop->tick = event_new(base, -1, EV_PERSIST, on_tick, NULL);
    loop->maintenance = evtimer_new(base, on_maintenance, loop);
    loop->alarm = evtimer_new(base, on_alarm, loop);
    start_timer(loop->tick, TICK_MS);
    start_timer(loop->maintenance, 0);
}

static void close_events(Loop *loop)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++)
        event_free(loop->signals[i]);
    event_free(loop->tick);
    event_free(loop->maintenance);
    event_free(loop->alarm);
}

bool loop_run(Server *server, GError **error)
{
    Loop loop = {.server = server, .alarm_at = MILLIS_NEVER};

    open_events(&loop, server->network.base);
    for (guint i = 0; i < server->listeners->len; i++)
        listener_announce(server->listeners->pdata[i]);
    daemon_ready();
    systemd_notify("READY=1");
    while (!loop.stopping && !stop_asked_early)
        run_pass(&loop);
    say_farewell(&loop);
    close_events(&loop);
    if (loop.failure)
        g_propagate_error(error, loop.failure);
    return !loop.failure;
}
