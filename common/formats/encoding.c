#include "common/formats/encoding.h"

#include <glib.h>
#include <string.h>

#include "common/base/text.h"

enum { CHARSET_NAME_MAX = 30 };

const char ENCODING_WARNING[] =
    N_("its names or comments could not be read; save it as UTF-8, or open it in the terminal with "
       "its encoding, as in inarow --encoding Big5");

static const char *skip_spaces(const char *at, const char *end)
{
    while (at < end && g_ascii_isspace(*at))
        at++;
    return at;
}

/* Whether SGF goes on here as it does after a value. */
static bool is_after_value(const char *at, const char *end)
{
    const char *start = at = skip_spaces(at, end);

    while (at < end && g_ascii_isupper(*at))
        at++;
    if (at == start && at < end && (*at == '(' || *at == ')')) {
        at = skip_spaces(at + 1, end);
        return at == end || strchr(*start == '(' ? ";" : "()", *at) || at[-1] == '\n';
    }
    at = skip_spaces(at, end);
    return at == end || *at == '[' || (at == start && *at == ';');
}

/* Returns the bracket that closes an SGF value, or `end`. In Big5 and Shift JIS a character's
 * second byte can be a bracket or a backslash, so after a byte that is not ASCII, what follows
 * decides. So it does after a bracket that opens within the value. `kept`, unless it is NULL, gets
 * the value without such bytes. */
static const char *pass_value(const char *at, const char *end, bool is_decoded, GString *kept)
{
    for (bool unsure = false, nested = false; at < end; at++) {
        const bool is_escape = *at == '\\' && !unsure && at + 1 < end;

        if (*at == ']' && (!(unsure || nested) || is_after_value(at + 1, end)))
            break;
        nested = *at == '[' || (nested && *at != ']' && !(is_escape && at[1] == ']'));
        if (kept && !(unsure && (*at == '\\' || *at == ']')))
            g_string_append_len(kept, at, 1 + is_escape);
        at += is_escape;
        unsure = !is_decoded && ((guchar)*at >= 0x80 || (unsure && *at == '\\'));
    }
    return at;
}

const char *encoding_pass_value(const char *at, const char *end)
{
    return pass_value(at, end, false, NULL);
}

const char *encoding_pass_text(const char *at, const char *end)
{
    return pass_value(at, end, true, NULL);
}

static void keep_what_can_be_read(const char *at, const char *end, GString *out)
{
    g_autoptr(GString) kept = g_string_new(NULL);
    const bool is_json = skip_spaces(at, end) < end && *skip_spaces(at, end) == '{';

    while (at < end) {
        g_string_append_c(kept, *at);
        at = *at == '[' && !is_json ? pass_value(at + 1, end, false, kept) : at + 1;
    }
    g_autofree char *valid = g_utf8_make_valid(kept->str, (gssize)kept->len);
    g_string_append(out, valid);
}

/* False if the bytes are not in that encoding. */
static bool convert(const char *at, const char *end, const char *encoding, GString *out)
{
    gsize size = 0;
    g_autofree char *text = g_convert(at, end - at, "UTF-8", encoding, NULL, &size, NULL);
    const size_t before = out->len;

    if (text && g_utf8_validate_len(text, size, NULL)) {
        g_string_append(out, text);
        return true;
    }
    keep_what_can_be_read(at, end, out);
    return g_str_is_ascii(out->str + before);
}

char *encoding_charset(const char *value, size_t length)
{
    /* Files that say GB2312 often hold more. */
    return length > 2 && g_ascii_strncasecmp(value, "gb", 2) == 0
               ? g_strdup("GB18030")
               : g_strstrip(g_strndup(value, MIN(length, CHARSET_NAME_MAX)));
}

/* SGF's CA holds from the start of its game until a later game has another. */
static bool convert_as_declared(const char *start, const char *end, char **declared, GString *out)
{
    const char *game = start;
    const char *name = NULL;
    bool whole = true;
    int depth = 0;

    for (const char *at = start; at < end; at += at < end) {
        if (*at == '[') {
            const char *value = at + 1;
            const bool declares =
                name && at - name >= 2 && memcmp(name, "CA", 2) == 0 && !g_ascii_isalpha(name[2]);

            at = encoding_pass_value(value, end);
            if (declares && at > value) {
                whole &= convert(start, game, *declared ? *declared : "UTF-8", out);
                start = game;
                g_free(*declared);
                *declared = encoding_charset(value, (size_t)(at - value));
            }
        } else if (*at == '(' && depth++ == 0) {
            game = at;
        }
        depth -= at < end && *at == ')' && depth > 0;
        if (at < end && !g_ascii_isspace(*at))
            name = !g_ascii_isalpha(*at) ? NULL : name ? name : at;
    }
    return convert(start, end, *declared ? *declared : "UTF-8", out) && whole;
}

char *encoding_decode(const char *bytes, size_t length, const char *named, char **declared,
                      bool *garbled)
{
    GString *out = g_string_new(NULL);

    *garbled = !(named ? convert(bytes, bytes + length, named, out)
                       : convert_as_declared(bytes, bytes + length, declared, out));
    char *text = g_string_free(out, FALSE);
    char *to = text;
    for (const char *from = text; *from; from++) {
        if (strncmp(from, "\ufeff", 3) == 0)
            from += 2;
        else if (*from != '\r' || from[1] != '\n')
            *to++ = (char)(*from == '\r' ? '\n' : *from);
    }
    *to = '\0';
    return text;
}
