/* Writes JSON straight into a string. Building and printing a cJSON tree for each state was the
 * largest cost of a move outside the kernel, so cJSON is left only the texts that need escapes.
 * It is all inline, so that the length of each key is known when it is compiled.
 *
 * Each function writes a member of an object or, with a NULL key, an element of an array. */
#ifndef INAROW_COMMON_BASE_JSON_WRITER_H
#define INAROW_COMMON_BASE_JSON_WRITER_H

#include <string.h>

#include "common/base/json.h"
#include "common/base/millis.h"
#include "common/base/text.h"

#define WRITER_INLINE static inline __attribute__((always_inline))

/* Room for that many more bytes, which json_write_end() must close. */
WRITER_INLINE char *json_write_begin(GString *out, size_t room)
{
    const size_t length = out->len;

    if (G_UNLIKELY(length + room >= out->allocated_len))
        g_string_truncate(g_string_set_size(out, length + room), length);
    return out->str + length;
}

WRITER_INLINE void json_write_end(GString *out, char *end)
{
    out->len = (size_t)(end - out->str);
    *end = '\0';
}

/* In strict C11 the compiler would not inline mempcpy(). */
WRITER_INLINE char *json_write_copy(char *at, const char *bytes, size_t length)
{
    return (char *)memcpy(at, bytes, length) + length;
}

WRITER_INLINE void json_write_raw(GString *out, const char *bytes, size_t length)
{
    json_write_end(out, json_write_copy(json_write_begin(out, length), bytes, length));
}

WRITER_INLINE void json_write_literal(GString *out, const char *text)
{
    json_write_raw(out, text, strlen(text));
}

/* Like json_write_begin(), after the comma and the key. */
WRITER_INLINE char *json_write_begin_value(GString *out, const char *key, size_t room)
{
    char *at = json_write_begin(out, (key ? strlen(key) : 0) + sizeof ",\"\":" + room);

    if (at > out->str && at[-1] != '{' && at[-1] != '[')
        *at++ = ',';
    if (!key)
        return at;
    *at++ = '"';
    return json_write_copy(json_write_copy(at, key, strlen(key)), "\":", 2);
}

WRITER_INLINE void json_write_key(GString *out, const char *key)
{
    json_write_end(out, json_write_begin_value(out, key, 0));
}

/* `value` is JSON already, or the bracket that opens an object or an array. */
WRITER_INLINE void json_write_value(GString *out, const char *key, const char *value)
{
    json_write_end(out, json_write_copy(json_write_begin_value(out, key, strlen(value)), value,
                                        strlen(value)));
}

WRITER_INLINE void json_write_bool(GString *out, const char *key, bool value)
{
    json_write_value(out, key, value ? "true" : "false");
}

/* For a field that is left out unless it holds. */
WRITER_INLINE void json_write_flag(GString *out, const char *key, bool holds)
{
    if (holds)
        json_write_value(out, key, "true");
}

WRITER_INLINE void json_write_integer(GString *out, const char *key, int64_t value)
{
    char digits[TEXT_INTEGER_SIZE];
    char *at = json_write_begin_value(out, key, sizeof digits);

    if (value >= 0 && value <= 9)
        *at++ = (char)('0' + value);
    else
        at = stpcpy(at, text_from_integer(digits, value));
    json_write_end(out, at);
}

/* For a word of the protocol, an id or a token, none of which needs escapes. NULL becomes null. */
WRITER_INLINE void json_write_word(GString *out, const char *key, const char *word)
{
    if (!word) {
        json_write_value(out, key, "null");
        return;
    }
    const size_t length = strlen(word);
    char *at = json_write_begin_value(out, key, length + 2);
    *at++ = '"';
    at = json_write_copy(at, word, length);
    *at++ = '"';
    json_write_end(out, at);
}

static inline bool json_write_needs_escapes(const char *text)
{
    while ((unsigned char)*text >= ' ' && *text != '"' && *text != '\\' && *text != "\u2028"[0])
        text++;
    return *text != '\0';
}

WRITER_INLINE void json_write_text(GString *out, const char *key, const char *text)
{
    if (text && json_write_needs_escapes(text)) {
        json_write_key(out, key);
        json_print_text(out, text);
    } else {
        json_write_word(out, key, text);
    }
}

/* Opens an object or, unless it is `present`, writes null. Returns `present`. */
WRITER_INLINE bool json_write_optional(GString *out, const char *key, bool present)
{
    json_write_key(out, key);
    if (present)
        json_write_literal(out, "{");
    else
        json_write_literal(out, "null");
    return present;
}

static inline void json_close_object(GString *out)
{
    json_write_literal(out, "}");
}

static inline void json_close_array(GString *out)
{
    json_write_literal(out, "]");
}

WRITER_INLINE void json_write_millis(GString *out, const char *key, Millis value)
{
    if (value == MILLIS_NEVER)
        json_write_word(out, key, NULL);
    else
        json_write_integer(out, key, value);
}

#endif
