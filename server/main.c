#include <stdio.h>
#include <stdlib.h>

#include "common/base/error.h"
#include "server/control.h"
#include "server/loop.h"
#include "server/store/directory.h"
#include "server/store/import.h"
#include "server/store/store.h"
#include "server/system/daemon.h"
#include "server/system/privileges.h"

static bool print(const char *text, GError **error)
{
    return (fputs(text, stdout) >= 0 && fflush(stdout) == 0) ||
           problem_errno(error, "cannot write to standard output");
}

static bool check_config(const Settings *settings, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);

    if (!privileges_find_user(settings->user, &(SystemUser){0}, error))
        return false;
    if (settings->tls_cert) {
        TlsContext *context = tls_context_new(settings->tls_cert, settings->tls_key, error);
        if (!context)
            return false;
        tls_context_free(context);
    }
    Settings shown = *settings;
    shown.retention = settings_retention(settings);
    for (const Setting *setting = SETTINGS; setting->name; setting++)
        settings_print(text, &shown, setting);
    return print(text->str, error);
}

static bool control(const Settings *settings, const char *command, GError **error)
{
    g_autoptr(GString) answer = g_string_new(NULL);

    return control_run(settings, command, answer, error) && print(answer->str, error);
}

static bool import(const Settings *settings, const char *directory, GError **error)
{
    g_autoptr(GString) report = g_string_new(NULL);

    return import_run(directory, settings->database, report, error) && print(report->str, error);
}

static bool restore(const Settings *settings, const char *backup, GError **error)
{
    g_autoptr(GError) cause = NULL;
    SystemUser user;

    if (settings->database || settings->no_store)
        return problem(
            error,
            "--restore is for a store in the data directory; restore PostgreSQL with pg_restore");
    /* The lock lasts until the process ends. */
    if (!privileges_find_user(settings->user, &user, error) ||
        !privileges_make_directory(&user, settings->data_dir, error) ||
        directory_lock(settings->data_dir, error) < 0)
        return false;
    g_autofree char *folder = store_restore(backup, settings->data_dir, &cause);
    if (!folder)
        return problem(error, "cannot restore %s: %s", backup, cause->message);
    g_autofree char *report = g_strdup_printf(
        "restored %s; the previous store's files, if any, are in %s\n", backup, folder);
    return print(report, error);
}

static bool serve(const Options *options, Settings *settings, GError **error)
{
    Server server;

    loop_catch_signals();
    const bool served = server_start(&server, options, settings, error) && loop_run(&server, error);
    server_stop(&server);
    return served;
}

static bool run(int argc, char **argv, GError **error)
{
    g_auto(Options) options = {0};

    if (!options_parse(&options, argc, argv, error))
        return false;
    if (options.answer)
        return print(options.answer, error);
    g_autoptr(Settings) settings = options_load(&options, error);
    if (!settings)
        return false;
    if (options.import)
        return import(settings, options.import, error);
    if (options.restore)
        return restore(settings, options.restore, error);
    if (options.control)
        return control(settings, options.control, error);
    return options.check_config ? check_config(settings, error)
                                : serve(&options, g_steal_pointer(&settings), error);
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;

    daemon_fill_standard_streams();
    if (run(argc, argv, &error))
        return EXIT_SUCCESS;
    g_autofree char *message = settings_hide_passwords(error->message);
    fprintf(stderr, "inarowd: %s\n", message);
    return error->code;
}
