#include "server/config/options.h"

#include <errno.h>
#include <unistd.h>

#include "common/base/error.h"
#include "common/base/flags.h"
#include "common/base/paths.h"
#include "server/config/file.h"
#include "server/store/postgres/pq.h"

#define DEFAULT_CONFIG SYSCONFDIR "/inarowd.conf"

typedef struct {
    const Setting *setting;
    char *value;
} Flag;

static gboolean note_flag(const char *name, const char *value, gpointer data, GError **error)
{
    const Options *options = data;
    const Flag flag = {settings_find(name + 2), g_strdup(value ? value : "true")};
    g_autoptr(Settings) trial = settings_new();

    g_array_append_val(options->flags, flag);
    return settings_set(trial, flag.setting, flag.value, options->directory, error);
}

static GOptionEntry entry_for(const Setting *setting, GPtrArray *texts)
{
    char *summary = setting->preset
                        ? g_strdup_printf("%s (default: %s)", setting->summary, setting->preset)
                        : g_strdup(setting->summary);
    /* As a file name, a value comes through unconverted, whatever the locale. */
    const int flags =
        G_OPTION_FLAG_FILENAME | (setting->kind == KIND_SWITCH ? G_OPTION_FLAG_OPTIONAL_ARG : 0);

    g_ptr_array_add(texts, summary);
    return (GOptionEntry){setting->name,
                          0,
                          flags,
                          G_OPTION_ARG_CALLBACK,
                          G_GNUC_EXTENSION(gpointer) note_flag,
                          summary,
                          setting->placeholder};
}

static char *write_help(const GOptionEntry *entries)
{
    GString *out = g_string_new("Usage: inarowd [FLAG...]\n\nServes tic-tac-toe, gomoku and every "
                                "k-in-a-row game between, to inarow and netcat.\n\n");

    flags_put_help(out, entries);
    return g_string_free(out, FALSE);
}

/* One that is there but out of reach must fail to be read, not be passed over. */
static bool has_default_config(void)
{
    return access(DEFAULT_CONFIG, F_OK) == 0 || errno != ENOENT;
}

bool options_parse(Options *options, int argc, char **argv, GError **error)
{
    gboolean help = FALSE;
    gboolean version = FALSE;
    const GOptionEntry own[] = {
        {"config", 0, 0, G_OPTION_ARG_FILENAME, &options->config,
         "A file of these settings (default: " DEFAULT_CONFIG ")", "FILE"},
        {"check-config", 0, 0, G_OPTION_ARG_NONE, &options->check_config,
         "Print the settings in force, and exit", NULL},
        {"control", 0, 0, G_OPTION_ARG_FILENAME, &options->control,
         "Give the running server a command, and exit; --control help lists the commands",
         "COMMAND"},
        {"restore", 0, 0, G_OPTION_ARG_FILENAME, &options->restore,
         "Replace the stopped server's store with this backup, and exit", "FILE"},
        {"import", 0, 0, G_OPTION_ARG_FILENAME, &options->import,
         "Copy the store in DIR into the empty PostgreSQL database, and exit", "DIR"},
        {"help", 'h', 0, G_OPTION_ARG_NONE, &help, "Print this list, and exit", NULL},
        {"version", 0, 0, G_OPTION_ARG_NONE, &version, "Print the version, and exit", NULL},
    };
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) entries = g_array_new(TRUE, FALSE, sizeof(GOptionEntry));

    options->flags = g_array_new(FALSE, FALSE, sizeof(Flag));
    options->directory = g_get_current_dir();
    for (const Setting *setting = SETTINGS; setting->name; setting++)
        g_array_append_vals(entries, (GOptionEntry[]){entry_for(setting, texts)}, 1);
    g_array_append_vals(entries, own, G_N_ELEMENTS(own));
    if (!flags_parse((const void *)entries->data, options, &argc, argv, LANG_ENGLISH, error))
        return false;
    if (help || version)
        options->answer = help ? write_help((const void *)entries->data)
                               : g_strdup("inarowd " PACKAGE_VERSION "\n");
    /* So that a reload notices if the file has gone. */
    if (!options->config && has_default_config())
        options->config = g_strdup(DEFAULT_CONFIG);
    return argc <= 1 ||
           problem_of_kind(error, PROBLEM_USAGE, "unexpected argument \"%s\"; %s", argv[1],
                           options->control ? "the whole command goes in quotes" : "see --help");
}

void options_clear(Options *options)
{
    for (guint i = 0; options->flags && i < options->flags->len; i++)
        g_free(g_array_index(options->flags, Flag, i).value);
    g_clear_pointer(&options->flags, g_array_unref);
    g_free(options->answer);
    g_free(options->config);
    g_free(options->control);
    g_free(options->import);
    g_free(options->restore);
    g_free(options->directory);
}

static bool read_file(const Options *options, Settings *settings, GError **error)
{
    const char *given = options->config ? options->config : DEFAULT_CONFIG;
    g_autofree char *path = g_path_is_absolute(given)
                                ? g_strdup(given)
                                : g_build_filename(options->directory, given, NULL);

    if (!options->config && !has_default_config())
        return true;
    return config_file_read(settings, path, options->directory, error);
}

static void apply_flags(const Options *options, Settings *settings)
{
    const Flag *flags = (const void *)options->flags->data;

    for (guint i = 0; i < options->flags->len; i++)
        settings_empty_list(settings, flags[i].setting);
    for (guint i = 0; i < options->flags->len; i++)
        settings_set(settings, flags[i].setting, flags[i].value, options->directory, NULL);
}

static char *default_data_dir(const Settings *settings)
{
    const char *managed = g_getenv("STATE_DIRECTORY");

    if (managed && *managed)
        return g_strndup(managed, strcspn(managed, ":"));
    if (settings->user)
        return g_strdup(LOCALSTATEDIR "/lib/inarow");
    return paths_state_directory();
}

/* Those that the table cannot state. */
static void fill_in_defaults(Settings *settings)
{
    if (!settings->data_dir)
        settings->data_dir = default_data_dir(settings);
    if (settings->database && settings->node_listen->len == 0)
        g_ptr_array_add(settings->node_listen, g_strdup("127.0.0.1:0"));
    if (settings->trust->len == 0) {
        g_ptr_array_add(settings->trust, g_strdup("127.0.0.0/8"));
        g_ptr_array_add(settings->trust, g_strdup("::1"));
    }
}

static bool check_tls(const Settings *settings, GError **error)
{
    if (!settings->tls_cert != !settings->tls_key)
        return problem(error, "tls-cert and tls-key must be given together");
    return settings->tls_listen->len + settings->https->len == 0 || settings->tls_cert ||
           problem(error, "%s needs tls-cert and tls-key",
                   settings->https->len > 0 ? "https" : "tls-listen");
}

static bool check_database(const Options *options, const Settings *settings, GError **error)
{
    if (!settings->database)
        return !options->import || problem(error, "--import needs a database");
    if (settings->node_address && g_str_has_suffix(settings->node_address, ":0"))
        return problem(error, "node-address needs a port other than 0");
    return settings->no_store ? problem(error, "database and no-store exclude each other")
                              : pq_check_uri(settings->database, error);
}

Settings *options_load(const Options *options, GError **error)
{
    g_autoptr(Settings) settings = settings_new();
    const bool read = read_file(options, settings, error);

    apply_flags(options, settings);
    if (!read || !check_tls(settings, error) || !check_database(options, settings, error)) {
        (*error)->code = PROBLEM_CONFIGURATION;
        return NULL;
    }
    fill_in_defaults(settings);
    return g_steal_pointer(&settings);
}
