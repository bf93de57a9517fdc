#include "client/base/locale.h"

#include <langinfo.h>
#include <locale.h>
#include <string.h>

static Lang language = LANG_ENGLISH;

static const char *first_set(const char *category)
{
    const char *const names[] = {"LC_ALL", category, "LANG"};

    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *value = g_getenv(names[i]);
        if (value && *value)
            return value;
    }
    return "";
}

static void choose_language(void)
{
    const char *locale = first_set("LC_MESSAGES");
    const char *wishes = g_getenv("LANGUAGE");
    g_auto(GStrv) names = g_strsplit(wishes ? wishes : "", ":", -1);

    if (strcmp(locale, "C") == 0 || strcmp(locale, "POSIX") == 0)
        return;
    for (char **name = names; *name; name++)
        if (i18n_match(*name, &language))
            return;
    i18n_match(locale, &language);
}

void locale_init(void)
{
    choose_language();
    /* The C locale declares no encoding, and nor does one that this machine lacks. */
    const char *name = setlocale(LC_CTYPE, "");
    if (!name || strcmp(name, "C") == 0)
        setlocale(LC_CTYPE, "C.UTF-8");
}

Lang locale_lang(void)
{
    return language;
}

char *locale_encode(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);

    return g_convert_with_fallback(valid, -1, nl_langinfo(CODESET), "UTF-8", "?", NULL, NULL, NULL);
}

char *locale_decode(const char *bytes)
{
    char *converted = g_convert(bytes, -1, "UTF-8", nl_langinfo(CODESET), NULL, NULL, NULL);

    return converted ? converted : g_utf8_make_valid(bytes, -1);
}

void locale_print(FILE *stream, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *encoded = locale_encode(text);
    fprintf(stream, "%s\n", encoded);
}
