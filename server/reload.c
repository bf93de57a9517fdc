#include "server/reload.h"

#include "server/system/log.h"

static void keep_what_needs_a_restart(const Settings *old, Settings *fresh)
{
    for (const Setting *setting = SETTINGS; setting->name; setting++) {
        g_autoptr(GString) before = g_string_new(NULL);
        g_autoptr(GString) after = g_string_new(NULL);

        settings_print(before, old, setting);
        settings_print(after, fresh, setting);
        if (g_string_equal(before, after) &&
            (!setting->is_secret || g_strcmp0(old->database, fresh->database) == 0))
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
    g_autofree char *message = settings_hide_passwords((*error)->message);

    log_line(LOG_LEVEL_ERROR, "%s; %s", message, consequence);
    g_clear_error(error);
}

/* Where a file that `next` names cannot be opened, it gets the old setting back. */
static void reopen_files(Server *server, Settings *next)
{
    const Settings *old = server->settings;
    g_autoptr(GError) error = NULL;

    if (!log_sink_open(next->log_file, old->daemon, &error)) {
        report(&error, "the old log stays in use");
        settings_copy(next, old, settings_find("log-file"));
    }
    if (!server_load_certificate(server, next, &error)) {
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
    server_apply_settings(server);
    log_line(LOG_LEVEL_INFO, "reloaded");
}
