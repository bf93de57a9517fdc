#include "server/reload.h"

#include "server/system/log.h"

/* As lines of a configuration file, in a new string. */
static char *describe(const Settings *settings, const Setting *setting)
{
    GString *text = g_string_new(NULL);

    settings_print(text, settings, setting);
    return g_strdelimit(g_strchomp(g_string_free(text, FALSE)), "\n", ';');
}

static bool has_changed(const Settings *old, const Settings *fresh, const Setting *setting)
{
    g_autofree char *before = describe(old, setting);
    g_autofree char *after = describe(fresh, setting);

    return strcmp(before, after) != 0 ||
           (setting->is_secret && g_strcmp0(old->database, fresh->database) != 0);
}

/* A setting that rests on one which waits for a restart waits too: a small max-store may be meant
 * for another store, and a wide trust for a private port. */
static void keep_what_needs_a_restart(const Settings *old, Settings *fresh)
{
    const char *waiting[BASES] = {NULL};

    for (const Setting *setting = SETTINGS; setting->name; setting++)
        if (setting->needs_restart && setting->basis && has_changed(old, fresh, setting))
            waiting[setting->basis] = setting->name;
    for (const Setting *setting = SETTINGS; setting->name; setting++) {
        if ((!setting->needs_restart && !waiting[setting->basis]) ||
            !has_changed(old, fresh, setting))
            continue;
        if (setting->needs_restart)
            log_line(LOG_LEVEL_WARN, "the change to %s needs a restart", setting->name);
        else
            log_line(LOG_LEVEL_WARN,
                     "the change to %s waits for a restart, together with the change to %s",
                     setting->name, waiting[setting->basis]);
        settings_copy(fresh, old, setting);
    }
}

static void log_changes(const Settings *old, const Settings *fresh)
{
    for (const Setting *setting = SETTINGS; setting->name; setting++) {
        g_autofree char *line = has_changed(old, fresh, setting) ? describe(fresh, setting) : NULL;

        if (line)
            log_line(LOG_LEVEL_INFO, "changed: %s", line);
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

    if (fresh)
        keep_what_needs_a_restart(server->settings, fresh);
    reopen_files(server, fresh ? fresh : server->settings);
    if (!fresh) {
        report(&error, "the old settings stay in force");
        return;
    }
    log_changes(server->settings, fresh);
    settings_free(server->settings);
    server->settings = fresh;
    server_apply_settings(server);
    log_line(LOG_LEVEL_INFO, "reloaded");
}
