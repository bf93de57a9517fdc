#include "common/formats/encoding.h"

#include <glib.h>
#include <string.h>

#include "common/base/text.h"

enum { CHARSET_NAME_MAX = 30 };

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
 * decides. `kept`, unless it is NULL, gets the value without such bytes. */
static const char *pass_value(const char *at, const char *end, GString *kept)
{
    for (bool unsure = false; at < end; at++) {
        const bool is_escape = *at == '\\' && !unsure && at + 1 < end;

        if (*at == ']' && (!unsure || is_after_value(at + 1, end)))
            break;
        if (kept && !(unsure && (*at == '\\' || *at == ']')))
            g_string_append_len(kept, at, 1 + is_escape);
        at += is_escape;
        unsure = (guchar)*at >= 0x80 || (unsure && *at == '\\');
    }
    return at;
}

static void keep_what_can_be_read(const char *at, const char *end, GString *out)
{
    g_autoptr(GString) kept = g_string_new(NULL);
    const bool is_json = skip_spaces(at, end) < end && *skip_spaces(at, end) == '{';

    while (at < end) {
        g_string_append_c(kept, *at);
        at = *at == '[' && !is_json ? pass_value(at + 1, end, kept) : at + 1;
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

static char *name_charset(const char *value, const char *end)
{
    /* Files that say GB2312 often hold more. */
    return end - value > 2 && g_ascii_strncasecmp(value, "gb", 2) == 0
               ? g_strdup("GB18030")
               : g_strstrip(g_strndup(value, (size_t)MIN(end - value, CHARSET_NAME_MAX)));
}

/* SGF's CA holds from the start of its game until a later game has another. */
static bool convert_as_declared(const char *start, const char *end, GString *out)
{
    g_autofree char *encoding = g_strdup("UTF-8");
    const char *game = start;
    const char *name = NULL;
    bool whole = true;
    int depth = 0;

    for (const char *at = start; at < end; at += at < end) {
        if (*at == '[') {
            const char *value = at + 1;
            const bool declares =
                name && at - name >= 2 && memcmp(name, "CA", 2) == 0 && !g_ascii_isalpha(name[2]);

            at = pass_value(value, end, NULL);
            if (declares && at > value) {
                whole &= convert(start, game, encoding, out);
                start = game;
                g_free(encoding);
                encoding = name_charset(value, at);
            }
        } else if (*at == '(' && depth++ == 0) {
            game = at;
        }
        depth -= at < end && *at == ')' && depth > 0;
        if (at < end && !g_ascii_isspace(*at))
            name = !g_ascii_isalpha(*at) ? NULL : name ? name : at;
    }
    return convert(start, end, encoding, out) && whole;
}

char *encoding_decode(const GameFile *file, bool *garbled)
{
    const char *end = file->bytes + file->length;
    const char *encoding =
        file->encoding ? file->encoding : text_encoding_by_mark(file->bytes, file->length);
    GString *out = g_string_new(NULL);

    *garbled = !(encoding ? convert(file->bytes, end, encoding, out)
                          : convert_as_declared(file->bytes, end, out));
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
