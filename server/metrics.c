#include "server/metrics.h"

#include <inttypes.h>
#include <string.h>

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
    [REFUSAL_CHAT] = "chat",
    [REFUSAL_GAME_RATE] = "game_rate",
    [REFUSAL_WORK] = "fair_share",
    [REFUSAL_BANNED] = "banned",
    [REFUSAL_PROXY] = "proxy",
    [REFUSAL_LOGINS] = "failed_logins",
    [REFUSAL_REGISTRATIONS] = "registrations",
    [REFUSAL_JOBS] = "job_queue",
    [REFUSAL_BYTES] = "storage_share",
    [REFUSAL_DISK] = "disk_nearly_full",
};

static void put_heading(GString *out, const char *name, const char *type, const char *help)
{
    g_string_append_printf(out, "# HELP inarow_%s %s\n# TYPE inarow_%s %s\n", name, help, name,
                           type);
}

static void put_value(GString *out, const char *name, const char *help, int64_t value)
{
    put_heading(out, name, g_str_has_suffix(name, "_total") ? "counter" : "gauge", help);
    g_string_append_printf(out, "inarow_%s %" PRId64 "\n", name, value);
}

static void put_counters(GString *out, const char *name, const char *help, const char *label,
                         const char *const *words, const int64_t *values)
{
    put_heading(out, name, "counter", help);
    for (int i = 0; words[i] && words[i] != REASON_WORDS[REASON_UNKNOWN]; i++)
        g_string_append_printf(out, "inarow_%s{%s=\"%s\"} %" PRId64 "\n", name, label, words[i],
                               values[i]);
}

static void put_metrics(GString *out, const ServerStats *server, const StoreStats *store,
                        const Retention *retention)
{
    const HubStats *hub = &server->hub;

    put_value(out, "connections", "Open connections.", server->edge.connections);
    put_value(out, "games_waiting", "Games with an empty seat.", hub->games[STATUS_WAITING]);
    put_value(out, "games_playing", "Running games.", hub->games[STATUS_PLAYING]);
    put_value(out, "games_over", "Finished games that someone is still with.",
              hub->games[STATUS_OVER]);
    put_value(out, "paused", "1 while the server cannot store.", hub->paused);
    put_value(out, "owner", "1 while this server owns the games.", server->owns_games);
    put_value(out, "moves_total", "Moves made.", hub->moves);
    put_value(out, "accounts", "Accounts.", hub->accounts);
    put_value(out, "connections_logged_in", "Connections that are logged in.", hub->logged_in);
    put_value(out, "logins_total", "Logins and registrations.", hub->logins);
    put_value(out, "login_failures_total", "Wrong names, passwords and keys.", hub->failed_logins);
    put_value(out, "rated_games_total", "Games that changed ratings.", hub->rated_games);
    put_value(out, "tournaments", "Open and running tournaments.", hub->tournaments);
    put_counters(out, "results_total", "Games ended.", "reason", REASON_WORDS, hub->results);
    put_counters(out, "refusals_total", "Times that a limit was met.", "cause", REFUSAL_WORDS,
                 server->edge.refusals);
    put_value(out, "deleted_games_total", "Finished games deleted for their age or for room.",
              store->deleted);
    put_value(out, "store_bytes", "The size of the stored data, as max-store counts it.",
              store->usage.bytes);
    put_value(out, "store_limit_bytes", "max-store; 0 is no limit.", retention->bytes_max);
    put_value(out, "store_repairs_total", "Times that a damaged store was repaired.",
              store->repairs);
    put_value(out, "commit_failures_total", "Commits that failed.", store->failures);
    put_heading(out, "commit_seconds", "summary", "Time spent on commits.");
    g_string_append_printf(
        out, "inarow_commit_seconds_sum %.6f\ninarow_commit_seconds_count %" PRId64 "\n",
        (double)store->commit_micros / 1e6, store->commits);
}

void metrics_respond(const ServerStats *server, const StoreStats *store, const Retention *retention,
                     const char *path, HttpResponse *response)
{
    if (strcmp(path, "/metrics") == 0) {
        response->status = 200;
        response->content_type = "text/plain; version=0.0.4; charset=utf-8";
        put_metrics(response->body, server, store ? store : &(StoreStats){0}, retention);
    } else if (strcmp(path, "/healthz") == 0) {
        response->status = server->healthy ? 200 : 503;
        g_string_append(response->body, server->healthy ? "ok\n" : "paused\n");
    }
}
