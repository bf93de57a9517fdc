#include "server/base/names.h"

#include <glib.h>
#include <string.h>

#include "common/base/text.h"
#include "common/protocol/bounds.h"

/* Each is followed by the Latin letter that it, or its capital, looks like. */
static const char LOOK_ALIKES[] = "аaвbеeкkмmнhоoрpсcтtуyхxѕsіiјjԁdԛqԝwһhӏlүyѵvԍgёëїï"
                                  "αaβbεeζzηhιiκkμmνvοoρpτtυuχxϲcϳjϝfγyωwıiȷjɑaɡg";
static const char OWN_CASE_LOOK_ALIKES[] = "ΝnΥyӀiηnϹcϺm"
                                           "ꓮaꓐbꓚcꓓdꓰeꓝfꓖgꓧhꓲiꓙjꓗkꓡlꓟmꓠnꓳoꓑpꓣrꓢsꓔtꓴuꓦvꓪwꓫxꓬyꓜz"
                                           "ᎪaᏴbᏟcᎠdᎬeᏀgᎻhᎥiᎫjᏦkᏞlᎷmᏢpᎡrᏒrᏕsᏚsᎢtᏙvᎳwᏔwᎩyᏃz";

static char *map_letters(const char *text, const char *pairs)
{
    GString *mapped = g_string_new(NULL);

    for (; *text; text = g_utf8_next_char(text)) {
        const gunichar letter = g_utf8_get_char(text);
        const char *found = letter < 0x100 ? NULL : g_utf8_strchr(pairs, -1, letter);

        g_string_append_unichar(mapped, found ? g_utf8_get_char(g_utf8_next_char(found)) : letter);
    }
    return g_string_free(mapped, FALSE);
}

/* Unicode counts these as letters or marks, but they show as nothing. */
static bool is_invisible(gunichar c)
{
    return c == 0x34f || c == 0x115f || c == 0x1160 || c == 0x17b4 || c == 0x17b5 ||
           (c >= 0x180b && c <= 0x180f) || (c >= 0xfe00 && c <= 0xfe0f) || c >= 0xe0000;
}

/* Many letters of Cherokee and Lisu look Latin, so they may not stand beside Latin ones. */
static bool is_lookalike_script(gunichar c)
{
    return (c >= 0x13a0 && c <= 0x13ff) || (c >= 0xab70 && c <= 0xabbf) ||
           (c >= 0xa4d0 && c <= 0xa4ff);
}

static bool has_latin(const char *name)
{
    return strpbrk(name, G_CSET_a_2_z G_CSET_A_2_Z) != NULL;
}

static char *normalise(const char *given)
{
    size_t length = strlen(given);

    text_trim(&given, &length);
    return g_utf8_normalize(given, (gssize)length, G_NORMALIZE_NFKC);
}

char *names_clean(const char *given)
{
    g_autofree char *name = normalise(given);
    const long length = name ? g_utf8_strlen(name, -1) : 0;

    if (length < ACCOUNT_NAME_MIN || length > ACCOUNT_NAME_MAX)
        return NULL;
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        const gunichar c = g_utf8_get_char(at);
        /* Many scripts write their vowels as marks. On a Latin letter, one could hide. */
        const bool is_vowel = at > name && g_unichar_ismark(c) &&
                              g_utf8_get_char(g_utf8_prev_char(at)) >= 0x530 &&
                              g_unichar_get_script(c) != G_UNICODE_SCRIPT_INHERITED;

        const bool is_small_capital = c >= 0x1d00 && c <= 0x1d2b;

        if (is_invisible(c) || is_small_capital || (is_lookalike_script(c) && has_latin(name)) ||
            !(g_unichar_isalpha(c) || g_unichar_isdigit(c) || c == '-' || c == '_' || is_vowel))
            return NULL;
    }
    return g_steal_pointer(&name);
}

char *names_skeleton(const char *name)
{
    if (g_str_is_ascii(name))
        return g_strstrip(g_ascii_strdown(name, -1));
    g_autofree char *plain = normalise(name);
    g_autofree char *folded = g_utf8_casefold(plain ? plain : "", -1);
    g_autofree char *composed = normalise(folded);
    return map_letters(composed, LOOK_ALIKES);
}

char *names_likeness(const char *name)
{
    g_autofree char *mapped = map_letters(name, OWN_CASE_LOOK_ALIKES);

    return names_skeleton(mapped);
}

bool names_is_reserved(const char *skeleton)
{
    return g_strv_contains(
        (const char *const[]){"guest", "computer", "operator", NAME_ANONYMOUS, NULL}, skeleton);
}
