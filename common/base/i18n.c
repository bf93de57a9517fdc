#include "common/base/i18n.h"

#include <stdint.h>
#include <string.h>

/* Locales that are served by another region's catalogue. */
static const struct {
    const char *locale;
    const char *served_by;
} NEIGHBOURS[] = {
    {"zh", "zh_CN"},    {"zh_SG", "zh_CN"}, {"zh_Hans", "zh_CN"},
    {"zh_HK", "zh_TW"}, {"zh_MO", "zh_TW"}, {"zh_Hant", "zh_TW"},
};

/* A compiled catalogue has two tables of lengths and offsets: the English texts, sorted, and their
 * translations. The forms of a plural follow one another. */
enum { MO_COUNT = 8, MO_ORIGINALS = 12, MO_TRANSLATIONS = 16, MO_ENTRY_SIZE = 8 };

static uint32_t number_at(const unsigned char *mo, uint32_t offset)
{
    uint32_t number = 0;

    memcpy(&number, mo + offset, sizeof number);
    return GUINT32_FROM_LE(number);
}

static const char *text_at(const unsigned char *mo, uint32_t table, uint32_t index)
{
    return (const char *)mo + number_at(mo, number_at(mo, table) + index * MO_ENTRY_SIZE + 4);
}

/* NULL if there is no translation. That of the empty text would be the catalogue's header. */
static const char *find(const unsigned char *mo, const char *english)
{
    for (uint32_t low = 0, high = mo && *english ? number_at(mo, MO_COUNT) : 0; low < high;) {
        const uint32_t middle = (low + high) / 2;
        const int order = strcmp(english, text_at(mo, MO_ORIGINALS, middle));

        if (order == 0)
            return text_at(mo, MO_TRANSLATIONS, middle);
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

const char *i18n(Lang lang, const char *english)
{
    const char *found = find(CATALOGUES[lang].mo, english);

    return found ? found : english;
}

const char *i18n_plural(Lang lang, const char *one, const char *many, int count)
{
    const char *found = find(CATALOGUES[lang].mo, one);

    if (!found)
        return count == 1 ? one : many;
    for (int form = CATALOGUES[lang].plural(count); form > 0; form--)
        found += strlen(found) + 1;
    return found;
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
