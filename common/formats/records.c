#include "common/formats/records.h"

#include <string.h>

#include "common/base/error.h"
#include "common/formats/psq.h"
#include "common/formats/sgf.h"
#include "common/protocol/message.h"

enum { CHARSET_NAME_MAX = 30, HEAD_BYTES = 1000 };

void records_write(GString *out, const Record *record, FileFormat format)
{
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GString) line = g_string_new(NULL);

    if (format == FILE_SGF) {
        sgf_write(out, record);
    } else if (format == FILE_PSQ) {
        psq_write(out, record);
    } else {
        encode_body(body, &(Message){MESSAGE_RECORD, .record = *record});
        encode_line(line, MESSAGE_RECORD, &(Envelope){0}, body);
        g_string_append(out, line->str);
    }
}

/* NULL unless it is one of the two. Without a mark, the zero of an ASCII character tells. */
static const char *find_utf16(const char *bytes, size_t length)
{
    if (length < 2)
        return NULL;
    if (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0)
        return "UTF-16";
    return bytes[0] && bytes[1] ? NULL : bytes[0] ? "UTF-16LE" : "UTF-16BE";
}

static char *find_declared(const char *bytes, size_t length)
{
    const char *property = memmem(bytes, MIN(length, HEAD_BYTES), "CA[", 3);
    const char *end =
        property ? memchr(property, ']', MIN(length - (size_t)(property - bytes), CHARSET_NAME_MAX))
                 : NULL;

    if (!end)
        return NULL;
    /* Files that say GB2312 often hold more. */
    return g_ascii_strncasecmp(property + 3, "gb", 2) == 0
               ? g_strdup("GB18030")
               : g_strndup(property + 3, (size_t)(end - property) - 3);
}

/* Chinese has its high bytes in pairs, where European names have them alone. */
static const char *guess_charset(const char *bytes, size_t length)
{
    size_t high = 0;
    size_t paired = 0;

    for (size_t i = 0; i < length; i++) {
        high += (guchar)bytes[i] >= 0x80;
        paired += i > 0 && (guchar)bytes[i] >= 0x80 && (guchar)bytes[i - 1] >= 0x80;
    }
    return paired * 3 > high ? "GB18030" : "WINDOWS-1252";
}

static char *to_utf8(const char *bytes, size_t length)
{
    const char *wide = find_utf16(bytes, length);

    if (!wide && g_utf8_validate_len(bytes, length, NULL))
        return g_strndup(bytes, length);
    g_autofree char *declared = wide ? NULL : find_declared(bytes, length);
    const char *charset = wide                    ? wide
                          : declared && *declared ? declared
                                                  : guess_charset(bytes, length);
    g_autofree char *converted =
        g_convert(bytes, (gssize)length, "UTF-8", charset, NULL, NULL, NULL);
    return converted ? g_utf8_make_valid(converted, -1) : g_utf8_make_valid(bytes, (gssize)length);
}

char *records_decode_text(const char *bytes, size_t length)
{
    char *text = to_utf8(bytes, length);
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

/* Records may have one line each, or many. */
static bool read_json(char *text, Lang lang, RecordFound *found, void *context, GError **error)
{
    int number = 1;

    for (const char *at = g_strdelimit(text, "\n", ' '), *end = NULL; *(at += strspn(at, " \t"));
         at = end, number++) {
        g_autoptr(cJSON) value =
            cJSON_ParseWithLengthOpts(at, strnlen(at, REQUEST_BYTES_MAX * 64), &end, false);
        g_auto(Decoded) decoded = {0};

        if (!value || !decode_line(&decoded, at, (size_t)(end - at)) ||
            decoded.message.type != MESSAGE_RECORD)
            return problem(
                error, i18n(lang, "its JSON value number %d is no record of a legal game"), number);
        if (!found(context, &decoded.message.record, NULL))
            break;
    }
    return true;
}

bool records_read(const char *bytes, size_t length, Lang lang, RecordFound *found, void *context,
                  GError **error)
{
    if (length > RECORDS_BYTES_MAX)
        return problem(error, i18n(lang, "it is larger than the limit of %d MiB"),
                       RECORDS_BYTES_MAX >> 20);
    g_autofree char *text = records_decode_text(bytes, length);

    if (text[strspn(text, " \t\n")] == '{')
        return read_json(text, lang, found, context, error);
    return (psq_is_start(text) ? psq_read : sgf_read)(text, lang, found, context, error);
}
