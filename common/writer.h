/* Writes JSON straight into a string. Building and printing a cJSON tree for each state was the
 * largest cost of a move outside the kernel, so cJSON is left only the texts that need escapes.
 * It is all inline, so that the length of each key is known when it is compiled.
 *
 * Each function writes a member of an object or, with a NULL key, an element of an array. */
#ifndef INAROW_COMMON_WRITER_H
#define INAROW_COMMON_WRITER_H

#include <string.h>

#include "common/json.h"
#include "common/text.h"

#define WRITER_INLINE static inline __attribute__((always_inline))

WRITER_INLINE void writer_raw(GString *out, const char *bytes, size_t length)
{
    if (G_UNLIKELY(out->len + length >= out->allocated_len)) {
        g_string_append_len(out, bytes, (gssize)length);
        return;
    }
    memcpy(out->str + out->len, bytes, length);
    out->len += length;
    out->str[out->len] = '\0';
}

WRITER_INLINE void writer_literal(GString *out, const char *text)
{
    writer_raw(out, text, strlen(text));
}

WRITER_INLINE void writer_key(GString *out, const char *key)
{
    if (out->len > 0 && out->str[out->len - 1] != '{' && out->str[out->len - 1] != '[')
        writer_literal(out, ",");
    if (!key)
        return;
    writer_literal(out, "\"");
    writer_literal(out, key);
    writer_literal(out, "\":");
}

/* `value` is JSON already, or the bracket that opens an object or an array. */
WRITER_INLINE void writer_put(GString *out, const char *key, const char *value)
{
    writer_key(out, key);
    writer_literal(out, value);
}

WRITER_INLINE void writer_integer(GString *out, const char *key, int64_t value)
{
    char digits[TEXT_INTEGER_SIZE];
    const char *first = text_from_integer(digits, value);

    writer_key(out, key);
    writer_raw(out, first, (size_t)(digits + sizeof digits - 1 - first));
}

static inline void writer_string(GString *out, const char *text)
{
    size_t plain = 0;

    while ((unsigned char)text[plain] >= ' ' && text[plain] != '"' && text[plain] != '\\' &&
           text[plain] != "\u2028"[0])
        plain++;
    if (text[plain]) {
        json_print_text(out, text);
        return;
    }
    writer_literal(out, "\"");
    writer_raw(out, text, plain);
    writer_literal(out, "\"");
}

/* NULL becomes null. */
WRITER_INLINE void writer_text(GString *out, const char *key, const char *text)
{
    writer_key(out, key);
    if (text)
        writer_string(out, text);
    else
        writer_literal(out, "null");
}

#endif
