#include "common/base/i18n.h"

#include <stdlib.h>
#include <string.h>

/* Locales that are served by another region's catalogue. */
static const struct {
    const char *locale;
    const char *served_by;
} NEIGHBOURS[] = {
    {"zh", "zh_CN"},    {"zh_SG", "zh_CN"}, {"zh_Hans", "zh_CN"},
    {"zh_HK", "zh_TW"}, {"zh_MO", "zh_TW"}, {"zh_Hant", "zh_TW"},
};

static int compare_english(const void *english, const void *entry)
{
    return strcmp(english, ((const Translation *)entry)->english);
}

const char *i18n(Lang lang, const char *english)
{
    const Catalogue *catalogue = &CATALOGUES[lang];

    if (catalogue->count == 0)
        return english;
    const Translation *found =
        bsearch(english, catalogue->entries, catalogue->count, sizeof *found, compare_english);
    return found ? found->translated : english;
}

static bool match_exactly(const char *name, Lang *lang)
{
    for (size_t i = 0; i < G_N_ELEMENTS(NEIGHBOURS); i++)
        if (g_ascii_strcasecmp(name, NEIGHBOURS[i].locale) == 0)
            name = NEIGHBOURS[i].served_by;
    for (Lang candidate = 0; LANG_WORDS[candidate]; candidate++) {
        if (g_ascii_strcasecmp(name, LANG_WORDS[candidate]) == 0) {
            *lang = candidate;
            return true;
        }
    }
    return false;
}

bool i18n_match(const char *locale, Lang *lang)
{
    g_autofree char *name = g_strndup(locale, strcspn(locale, ".@"));

    g_strdelimit(name, "-", '_');
    while (!match_exactly(name, lang)) {
        char *last_part = strrchr(name, '_');
        if (!last_part)
            return false;
        *last_part = '\0';
    }
    return true;
}
