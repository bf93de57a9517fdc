#include "common/base/flags.h"

#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"

/* GLib would take --tls=false for --tls, and name an unknown flag only in English. */
static bool check_flag(const GOptionEntry *entries, const char *flag, Lang lang, GError **error)
{
    g_autofree char *name = g_strndup(flag + 2, strcspn(flag + 2, "="));

    for (const GOptionEntry *entry = entries; entry->long_name; entry++)
        if (strcmp(entry->long_name, name) == 0)
            return entry->arg != G_OPTION_ARG_NONE || !strchr(flag, '=') ||
                   problem_of_kind(error, PROBLEM_USAGE, i18n(lang, "--%s takes no value"), name);
    return problem_of_kind(error, PROBLEM_USAGE, i18n(lang, "there is no flag --%s; see --help"),
                           name);
}

bool flags_parse(const GOptionEntry *entries, void *data, int *argc, char **argv, Lang lang,
                 GError **error)
{
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    GOptionGroup *group = g_option_group_new("", "", "", data, NULL);
    g_autoptr(GError) refusal = NULL;

    g_option_group_add_entries(group, entries);
    g_option_context_set_main_group(context, group);
    g_option_context_set_help_enabled(context, FALSE);
    for (int i = 1; i < *argc; i++)
        if (g_str_has_prefix(argv[i], "--") && !check_flag(entries, argv[i], lang, error))
            return false;
    return g_option_context_parse(context, argc, &argv, &refusal) ||
           problem_of_kind(error, PROBLEM_USAGE, i18n(lang, "%s; see --help"), refusal->message);
}

void flags_put_help(GString *out, const GOptionEntry *entries)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);

    for (const GOptionEntry *entry = entries; entry->long_name; entry++) {
        g_ptr_array_add(cells,
                        g_strdup_printf("  --%s %s", entry->long_name,
                                        entry->arg_description ? entry->arg_description : ""));
        g_ptr_array_add(cells, g_strdup(entry->description));
    }
    text_append_table(out, cells, 2);
}
