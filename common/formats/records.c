#include "common/formats/records.h"

#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/formats/psq.h"
#include "common/formats/sgf.h"
#include "common/protocol/message.h"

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
    g_autofree char *text = encoding_decode(file, &garbled);
    Finder finder = {found, context,
                     garbled ? i18n(lang, "its names could not be read; name its encoding, as in "
                                          "inarow --encoding Big5, or save it as UTF-8")
                             : NULL};

    if (text[strspn(text, " \t\n")] == '{')
        return read_json(text, lang, pass_on, &finder, error);
    return (psq_is_start(text) ? psq_read : sgf_read)(text, lang, pass_on, &finder, error);
}
