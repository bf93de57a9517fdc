#include "common/base/text.h"

#include <string.h>

enum { COLUMN_GAP = 2, BYTE_ORDER_MARK = 0xfeff, FULL_WIDTH_OFFSET = 0xff01 - '!' };

static bool is_forbidden(gunichar c)
{
    return c < 0x20 || (c >= 0x7f && c <= 0x9f) || (c >= 0x202a && c <= 0x202e) ||
           (c >= 0x2066 && c <= 0x2069);
}

/* The protocol admits line separators and direction marks, but no display should obey them. */
static bool is_unsafe(gunichar c)
{
    return is_forbidden(c) || c == 0x2028 || c == 0x2029 || c == 0x200e || c == 0x200f ||
           c == 0x061c;
}

bool text_is_clean(const char *text)
{
    if (!g_utf8_validate(text, -1, NULL))
        return false;
    for (; *text; text = g_utf8_next_char(text))
        if (is_forbidden(g_utf8_get_char(text)))
            return false;
    return true;
}

bool text_is_prose(const char *text, int max)
{
    return *text && text_is_clean(text) && g_utf8_strlen(text, -1) <= max;
}

/* The length of the blank character that starts the bytes, or 0. */
static size_t blank_length(const char *bytes, size_t length)
{
    if ((unsigned char)*bytes < 0x80)
        return g_ascii_isspace(*bytes) ? 1 : 0;
    const gunichar c = g_utf8_get_char_validated(bytes, (gssize)length);
    if (!g_unichar_validate(c) || (c != BYTE_ORDER_MARK && !g_unichar_isspace(c)))
        return 0;
    return (size_t)g_unichar_to_utf8(c, NULL);
}

void text_trim(const char **start, size_t *length)
{
    for (size_t blank; *length > 0 && (blank = blank_length(*start, *length)) > 0;) {
        *start += blank;
        *length -= blank;
    }
    while (*length > 0) {
        const char *last = g_utf8_find_prev_char(*start, *start + *length);
        const size_t tail = last ? (size_t)(*start + *length - last) : 0;
        if (!last || blank_length(last, tail) != tail)
            return;
        *length -= tail;
    }
}

static gunichar fold_char(gunichar c)
{
    if (c >= '!' + FULL_WIDTH_OFFSET && c <= '~' + FULL_WIDTH_OFFSET)
        c -= FULL_WIDTH_OFFSET;
    switch (c) {
    case 0x3001: /* the ideographic comma */
        return ',';
    case 0x3002: /* the ideographic full stop */
        return '.';
    case 0xd7: /* the multiplication sign */
        return 'x';
    default:
        return c == BYTE_ORDER_MARK || g_unichar_isspace(c) ? ' ' : g_unichar_tolower(c);
    }
}

char *text_fold(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *folded = g_string_new(NULL);

    for (const char *at = valid; *at; at = g_utf8_next_char(at))
        g_string_append_unichar(folded, fold_char(g_utf8_get_char(at)));
    return g_strstrip(g_string_free(folded, FALSE));
}

static bool is_printable_ascii(const char *text)
{
    while (*text >= ' ' && *text <= '~')
        text++;
    return !*text;
}

char *text_safe(const char *text, size_t max)
{
    if (is_printable_ascii(text))
        return g_strndup(text, strnlen(text, max));
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *safe = g_string_new(NULL);

    for (const char *at = valid; *at && max > 0; at = g_utf8_next_char(at), max--) {
        const gunichar c = g_utf8_get_char(at);
        g_string_append_unichar(safe, is_unsafe(c) ? '?' : c);
    }
    return g_string_free(safe, FALSE);
}

void text_copy_safe(char *to, size_t size, const char *text)
{
    g_autofree char *safe = text_safe(text, size);
    const char *end = NULL;

    g_strlcpy(to, safe, size);
    g_utf8_validate(to, -1, &end);
    to[end - to] = '\0';
}

int text_char_width(gunichar character)
{
    if (g_unichar_iszerowidth(character))
        return 0;
    return g_unichar_iswide(character) ? 2 : 1;
}

int text_width(const char *text)
{
    int width = 0;

    for (; *text; text = g_utf8_next_char(text))
        width += text_char_width(g_utf8_get_char(text));
    return width;
}

const char *text_fitting_end(const char *text, int width)
{
    while (*text && (width -= text_char_width(g_utf8_get_char(text))) >= 0)
        text = g_utf8_next_char(text);
    return text;
}

char *text_shorten(const char *text, int width)
{
    if (text_width(text) <= width)
        return g_strdup(text);
    return g_strdup_printf("%.*s...", (int)(text_fitting_end(text, width - 3) - text), text);
}

void text_append_padded(GString *out, const char *text, int width)
{
    g_string_append(out, text);
    for (int used = text_width(text); used < width; used++)
        g_string_append_c(out, ' ');
}

const char *text_from_integer(char digits[TEXT_INTEGER_SIZE], int64_t value)
{
    char *at = digits + TEXT_INTEGER_SIZE - 1;
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;

    *at = '\0';
    do {
        *--at = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (value < 0)
        *--at = '-';
    return at;
}

bool text_to_decimal(const char *text, double *value)
{
    char *end = NULL;

    if (text[strspn(text, "0123456789.")] != '\0')
        return false;
    *value = g_ascii_strtod(text, &end);
    return end != text && *end == '\0';
}

void text_end_line(GString *out)
{
    while (out->len > 0 && out->str[out->len - 1] == ' ')
        g_string_truncate(out, out->len - 1);
    g_string_append_c(out, '\n');
}

void text_append_table(GString *out, const GPtrArray *cells, int columns)
{
    g_autofree int *widths = g_new0(int, columns);

    for (int i = 0; i < (int)cells->len; i++) {
        const int width = text_width(cells->pdata[i]);
        widths[i % columns] = MAX(widths[i % columns], width);
    }
    for (int i = 0; i < (int)cells->len; i++) {
        text_append_padded(out, cells->pdata[i], widths[i % columns] + COLUMN_GAP);
        if (i % columns == columns - 1)
            text_end_line(out);
    }
}

const char *text_encoding_by_mark(const char *bytes, size_t length)
{
    if (length >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0))
        return "UTF-16";
    return length >= 3 && memcmp(bytes, "\ufeff", 3) == 0 ? "UTF-8" : NULL;
}
