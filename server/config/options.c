#include "server/config/options.h"

#include "common/problem.h"
#include "server/config/file.h"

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

static void add_setting(GOptionGroup *group, const Setting *setting, GPtrArray *texts)
{
    char *summary = setting->preset
                        ? g_strdup_printf("%s (default: %s)", setting->summary, setting->preset)
                        : g_strdup(setting->summary);
    /* As a file name, a value comes through unconverted, whatever the locale. */
    const int flags = setting->kind == KIND_SWITCH ? G_OPTION_FLAG_NO_ARG : G_OPTION_FLAG_FILENAME;
    const GOptionEntry entries[] = {
        {setting->name, 0, flags, G_OPTION_ARG_CALLBACK, G_GNUC_EXTENSION(gpointer) note_flag,
         summary, setting->placeholder},
        {0},
    };

    g_ptr_array_add(texts, summary);
    g_option_group_add_entries(group, entries);
}

bool options_parse(Options *options, int argc, char **argv, GError **error)
{
    const GOptionEntry own[] = {
        {"config", 0, 0, G_OPTION_ARG_FILENAME, &options->config,
         "A file of these settings (default: " DEFAULT_CONFIG ")", "FILE"},
        {"check-config", 0, 0, G_OPTION_ARG_NONE, &options->check_config,
         "Print the settings in force, and exit", NULL},
        {"version", 0, 0, G_OPTION_ARG_NONE, &options->version, "Print the version, and exit",
         NULL},
        {0},
    };
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    GOptionGroup *group = g_option_group_new("", "", "", options, NULL);
    g_autoptr(GError) refusal = NULL;

    options->flags = g_array_new(FALSE, FALSE, sizeof(Flag));
    options->directory = g_get_current_dir();
    for (const Setting *setting = SETTINGS; setting->name; setting++)
        add_setting(group, setting, texts);
    g_option_group_add_entries(group, own);
    g_option_context_set_main_group(context, group);
    g_option_context_set_summary(
        context,
        "Serves tic-tac-toe, gomoku and every k-in-a-row game between, to inarow and netcat.");
    if (!g_option_context_parse(context, &argc, &argv, &refusal))
        return problem_of_kind(error, PROBLEM_USAGE, "%s; see --help", refusal->message);
    return argc <= 1 ||
           problem_of_kind(error, PROBLEM_USAGE, "unexpected argument \"%s\"; see --help", argv[1]);
}

void options_clear(Options *options)
{
    for (guint i = 0; options->flags && i < options->flags->len; i++)
        g_free(g_array_index(options->flags, Flag, i).value);
    g_clear_pointer(&options->flags, g_array_unref);
    g_free(options->config);
    g_free(options->directory);
}

static bool read_file(const Options *options, Settings *settings, GError **error)
{
    const char *given = options->config ? options->config : DEFAULT_CONFIG;
    g_autofree char *path = g_path_is_absolute(given)
                                ? g_strdup(given)
                                : g_build_filename(options->directory, given, NULL);

    if (!options->config && !g_file_test(path, G_FILE_TEST_EXISTS))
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
    const char *state = g_getenv("XDG_STATE_HOME");

    if (managed && *managed)
        return g_strndup(managed, strcspn(managed, ":"));
    if (settings->user)
        return g_strdup(LOCALSTATEDIR "/lib/inarow");
    if (state && g_path_is_absolute(state))
        return g_build_filename(state, "inarow", NULL);
    return g_build_filename(g_get_home_dir(), ".local/state/inarow", NULL);
}

static bool check_tls(const Settings *settings, GError **error)
{
    if (!settings->tls_cert != !settings->tls_key)
        return problem(error, "tls-cert and tls-key must be given together");
    return settings->tls_listen->len == 0 || settings->tls_cert ||
           problem(error, "tls-listen needs tls-cert and tls-key");
}

Settings *options_load(const Options *options, GError **error)
{
    g_autoptr(Settings) settings = settings_new();
    const bool read = read_file(options, settings, error);

    apply_flags(options, settings);
    if (!read || !check_tls(settings, error)) {
        (*error)->code = PROBLEM_CONFIGURATION;
        return NULL;
    }
    if (!settings->data_dir)
        settings->data_dir = default_data_dir(settings);
    return g_steal_pointer(&settings);
}
