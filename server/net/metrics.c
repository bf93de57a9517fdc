#include "server/net/metrics.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/http.h>
#include <inttypes.h>

enum { TIMEOUT_SECONDS = 5, HEADER_BYTES_MAX = 8192, CLIENTS_MAX = 8 };

struct Metrics {
    struct evhttp *http;
    const Hub *hub;
    const Store *store;
    GQueue clients; /* references to the newest, whether or not they are still open */
};

/* libevent's HTTP server takes over a listener's argument, so its errors find their way here. */
static GSList *served;

static const char *const REFUSAL_WORDS[REFUSAL_KINDS + 1] = {
    [REFUSAL_CONNECTIONS] = "max_connections",
    [REFUSAL_ADDRESS] = "max_per_address",
    [REFUSAL_GAMES] = "max_games",
    [REFUSAL_RATE] = "rate_limit",
    [REFUSAL_UNATTENDED] = "unattended_games",
    [REFUSAL_IDLE] = "idle",
    [REFUSAL_HTTP] = "http",
    [REFUSAL_LONG_LINE] = "line_too_long",
    [REFUSAL_PAUSED] = "paused",
    [REFUSAL_SLOW_READER] = "slow_reader",
    [REFUSAL_DESCRIPTORS] = "descriptors",
    [REFUSAL_HANDSHAKE] = "tls_handshake",
};

static void put_heading(struct evbuffer *out, const char *name, const char *type, const char *help)
{
    evbuffer_add_printf(out, "# HELP inarow_%s %s\n# TYPE inarow_%s %s\n", name, help, name, type);
}

static void put_value(struct evbuffer *out, const char *name, const char *help, int64_t value)
{
    put_heading(out, name, g_str_has_suffix(name, "_total") ? "counter" : "gauge", help);
    evbuffer_add_printf(out, "inarow_%s %" PRId64 "\n", name, value);
}

static void put_counters(struct evbuffer *out, const char *name, const char *help,
                         const char *label, const char *const *words, const int64_t *values)
{
    put_heading(out, name, "counter", help);
    for (int i = 0; words[i]; i++)
        evbuffer_add_printf(out, "inarow_%s{%s=\"%s\"} %" PRId64 "\n", name, label, words[i],
                            values[i]);
}

static void put_metrics(struct evbuffer *out, const HubStats *hub, const StoreStats *store)
{
    put_value(out, "connections", "Open connections.", hub->connections);
    put_value(out, "games_waiting", "Games with an empty seat.", hub->games[STATUS_WAITING]);
    put_value(out, "games_playing", "Running games.", hub->games[STATUS_PLAYING]);
    put_value(out, "games_over", "Finished games that someone is still with.",
              hub->games[STATUS_OVER]);
    put_value(out, "paused", "1 while the server cannot store.", hub->paused);
    put_value(out, "moves_total", "Moves made.", hub->moves);
    put_counters(out, "results_total", "Games ended.", "reason", REASON_WORDS, hub->results);
    put_counters(out, "refusals_total", "Times that a limit was met.", "cause", REFUSAL_WORDS,
                 hub->refusals);
    put_value(out, "deleted_games_total", "Finished games deleted for their age or for room.",
              store->deleted);
    put_value(out, "commit_failures_total", "Commits that failed.", store->failures);
    put_heading(out, "commit_seconds", "summary", "Time spent on commits.");
    evbuffer_add_printf(out,
                        "inarow_commit_seconds_sum %.6f\ninarow_commit_seconds_count %" PRId64 "\n",
                        (double)store->commit_micros / 1e6, store->commits);
}

/* Takes over the body. */
static void reply(struct evhttp_request *request, int status, struct evbuffer *body)
{
    evhttp_add_header(evhttp_request_get_output_headers(request), "Content-Type",
                      "text/plain; version=0.0.4; charset=utf-8");
    evhttp_send_reply(request, status, NULL,
                      evhttp_request_get_command(request) == EVHTTP_REQ_HEAD ? NULL : body);
    evbuffer_free(body);
}

static void on_metrics(struct evhttp_request *request, void *argument)
{
    const Metrics *metrics = argument;
    struct evbuffer *body = evbuffer_new();

    put_metrics(body, hub_stats(metrics->hub), store_stats(metrics->store));
    reply(request, HTTP_OK, body);
}

static void on_health(struct evhttp_request *request, void *argument)
{
    const bool paused = hub_stats(((const Metrics *)argument)->hub)->paused;
    struct evbuffer *body = evbuffer_new();

    evbuffer_add_printf(body, "%s\n", paused ? "paused" : "ok");
    reply(request, paused ? HTTP_SERVUNAVAIL : HTTP_OK, body);
}

/* An error makes the HTTP server close it. One that is closed already has no callback to run. */
static void dismiss(gpointer client)
{
    bufferevent_trigger_event(client, BEV_EVENT_READING | BEV_EVENT_ERROR, 0);
    bufferevent_decref(client);
}

/* libevent 2.1 has no limit on HTTP connections, and they must not use up the players' descriptors.
 */
static struct bufferevent *admit(struct event_base *base, void *argument)
{
    Metrics *metrics = argument;
    struct bufferevent *client = bufferevent_socket_new(base, -1, 0);

    if (metrics->clients.length == CLIENTS_MAX)
        dismiss(g_queue_pop_head(&metrics->clients));
    bufferevent_incref(client);
    g_queue_push_tail(&metrics->clients, client);
    return client;
}

Metrics *metrics_new(struct event_base *base, const Hub *hub, const Store *store)
{
    Metrics *metrics = g_new(Metrics, 1);

    *metrics = (Metrics){evhttp_new(base), hub, store, G_QUEUE_INIT};
    evhttp_set_bevcb(metrics->http, admit, metrics);
    evhttp_set_allowed_methods(metrics->http, EVHTTP_REQ_GET | EVHTTP_REQ_HEAD);
    evhttp_set_timeout(metrics->http, TIMEOUT_SECONDS);
    evhttp_set_max_headers_size(metrics->http, HEADER_BYTES_MAX);
    evhttp_set_max_body_size(metrics->http, 0);
    evhttp_set_cb(metrics->http, "/metrics", on_metrics, metrics);
    evhttp_set_cb(metrics->http, "/healthz", on_health, metrics);
    return metrics;
}

static void on_accept_error(struct evconnlistener *accepting, void *http G_GNUC_UNUSED)
{
    for (const GSList *link = served; link; link = link->next)
        if (((Listener *)link->data)->accepting == accepting)
            listener_rest(link->data);
}

void metrics_serve(Metrics *metrics, Listener *listener)
{
    served = g_slist_prepend(served, listener);
    evconnlistener_set_error_cb(listener->accepting, on_accept_error);
    evhttp_bind_listener(metrics->http, listener->accepting);
}

void metrics_free(Metrics *metrics)
{
    g_queue_clear_full(&metrics->clients, dismiss);
    evhttp_free(metrics->http);
    for (const GSList *link = served; link; link = link->next) {
        Listener *listener = link->data;
        listener->accepting = NULL;
        listener->fd = -1;
    }
    g_slist_free(g_steal_pointer(&served));
    g_free(metrics);
}
