#include "common/formats/records.h"

#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"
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

static char *find_declared(const char *bytes, size_t length)
{
    const char *property = memmem(bytes, MIN(length, HEAD_BYTES), "CA[", 3);
    const char *end =
        property ? memchr(property, ']', MIN(length - (size_t)(property - bytes), CHARSET_NAME_MAX))
                 : NULL;

    if (!end || end == property + 3)
        return NULL;
    /* Files that say GB2312 often hold more. */
    return g_ascii_strncasecmp(property + 3, "gb", 2) == 0
               ? g_strdup("GB18030")
               : g_strndup(property + 3, (size_t)(end - property) - 3);
}

/* In Big5 and Shift JIS, a character's second byte can be a backslash, which must escape nothing.
 */
static char *keep_what_can_be_read(const GameFile *file)
{
    g_autoptr(GString) kept = g_string_new(NULL);

    for (size_t i = 0; i < file->length; i++)
        if (file->bytes[i] &&
            !(file->bytes[i] == '\\' && i > 0 && (guchar)file->bytes[i - 1] >= 0x80))
            g_string_append_c(kept, file->bytes[i]);
    return g_utf8_make_valid(kept->str, -1);
}

static char *to_utf8(const GameFile *file, bool *garbled)
{
    g_autofree char *declared = find_declared(file->bytes, file->length);
    const char *marked = text_encoding_by_mark(file->bytes, file->length);
    const char *encoding = file->encoding ? file->encoding
                           : marked       ? marked
                           : declared     ? declared
                                          : "UTF-8";
    gsize size = 0;
    g_autofree char *text =
        g_convert(file->bytes, (gssize)file->length, "UTF-8", encoding, NULL, &size, NULL);

    *garbled = !text || !g_utf8_validate_len(text, size, NULL);
    return *garbled ? keep_what_can_be_read(file) : g_steal_pointer(&text);
}

char *records_decode_text(const GameFile *file, bool *garbled)
{
    char *text = to_utf8(file, garbled);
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

typedef struct {
    RecordFound *found;
    void *context;
    const char *warning; /* of the whole file, until a game has carried it */
} Finder;

static bool pass_on(void *context, const Record *record, const char *warning)
{
    Finder *finder = context;
    const char *of_file = g_steal_pointer(&finder->warning);
    g_autofree char *both = of_file && warning ? g_strjoin("; ", warning, of_file, NULL) : NULL;

    return finder->found(finder->context, record, both ? both : warning ? warning : of_file);
}

bool records_read(const GameFile *file, Lang lang, RecordFound *found, void *context,
                  GError **error)
{
    bool garbled = false;

    if (file->length > RECORDS_BYTES_MAX)
        return problem(error, i18n(lang, "it is larger than the limit of %d MiB"),
                       RECORDS_BYTES_MAX >> 20);
    g_autofree char *text = records_decode_text(file, &garbled);
    Finder finder = {found, context,
                     garbled ? i18n(lang, "its names could not be read; name its encoding, as in "
                                          "inarow --encoding Big5, or save it as UTF-8")
                             : NULL};

    if (text[strspn(text, " \t\n")] == '{')
        return read_json(text, lang, pass_on, &finder, error);
    return (psq_is_start(text) ? psq_read : sgf_read)(text, lang, pass_on, &finder, error);
}
