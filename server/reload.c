#include "server/reload.h"

#include "common/problem.h"
#include "server/log.h"

enum { DESCRIPTORS_KEPT = 32 };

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
                          server->network.closing_most;
    const int64_t allowed = MAX(spare, 1);
    Policy policy = server->settings->policy;

    if (policy.max_connections > allowed)
        log_line(LOG_LEVEL_WARN,
                 "the descriptor limit allows only %" G_GINT64_FORMAT " connections", allowed);
    if (policy.max_connections == 0 || policy.max_connections > allowed)
        policy.max_connections = allowed;
    return policy;
}

void reload_apply(Server *server)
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

bool reload_certificate(Server *server, const Settings *settings, GError **error)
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

static void keep_what_needs_a_restart(const Settings *old, Settings *fresh)
{
    for (const Setting *setting = SETTINGS; setting->name; setting++) {
        g_autoptr(GString) before = g_string_new(NULL);
        g_autoptr(GString) after = g_string_new(NULL);

        settings_print(before, old, setting);
        settings_print(after, fresh, setting);
        if (g_string_equal(before, after))
            continue;
        if (setting->needs_restart) {
            log_line(LOG_LEVEL_WARN, "the change to %s needs a restart", setting->name);
            settings_copy(fresh, old, setting);
        } else {
            log_line(LOG_LEVEL_INFO, "changed: %s",
                     g_strdelimit(g_strchomp(after->str), "\n", ';'));
        }
    }
}

static void report(GError **error, const char *consequence)
{
    log_line(LOG_LEVEL_ERROR, "%s; %s", (*error)->message, consequence);
    g_clear_error(error);
}

/* Where a file that `next` names cannot be opened, it gets the old setting back. */
static void reopen_files(Server *server, Settings *next)
{
    const Settings *old = server->settings;
    g_autoptr(GError) error = NULL;

    if (!log_open(next->log_file, old->daemon, &error)) {
        report(&error, "the old log stays in use");
        settings_copy(next, old, settings_find("log-file"));
    }
    if (!reload_certificate(server, next, &error)) {
        report(&error, "the old certificate stays in use");
        settings_copy(next, old, settings_find("tls-cert"));
        settings_copy(next, old, settings_find("tls-key"));
    }
}

void reload_all(Server *server)
{
    g_autoptr(GError) error = NULL;
    Settings *fresh = options_load(server->options, &error);

    reopen_files(server, fresh ? fresh : server->settings);
    if (!fresh) {
        report(&error, "the old settings stay in force");
        return;
    }
    keep_what_needs_a_restart(server->settings, fresh);
    settings_free(server->settings);
    server->settings = fresh;
    reload_apply(server);
    log_line(LOG_LEVEL_INFO, "reloaded");
}
