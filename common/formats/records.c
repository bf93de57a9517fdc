#include "common/formats/records.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/formats/encoding.h"
#include "common/formats/json_record.h"
#include "common/formats/move_list.h"
#include "common/formats/psq.h"
#include "common/formats/renlib.h"
#include "common/formats/rif.h"
#include "common/formats/sgf.h"

enum { CHUNK_BYTES = 256 << 10 };

typedef enum { KIND_JSON, KIND_PSQ, KIND_RIF, KIND_SGF, KIND_LIST, KIND_RENLIB } FileKind;

typedef struct {
    FILE *file;
    Builder *builder;
    GString *bytes; /* read, and not yet part of a whole game */
    int64_t total;
    FileKind kind;
    char *named;    /* the encoding of `bytes`, or NULL */
    char *declared; /* by SGF's CA, so far */
    bool is_wide;   /* as UTF-16 is: no one byte is a bracket, so it is converted as it is read */
    GIConv narrow;
    GString *wide; /* what is left of it to convert */
    bool warned;
    int64_t count; /* of the lines or the records so far */
    Rif *rif;
} Source;

const char *records_write(GString *out, const Record *record, const MoveTree *tree,
                          FileFormat format)
{
    if (format == FILE_PSQ && !psq_can_hold(record))
        return N_("PSQ cannot hold a game with a position or a pass; SGF and JSON can");
    if (format == FILE_SGF)
        sgf_write(out, record, tree);
    else if (format == FILE_PSQ)
        psq_write(out, record);
    else
        json_record_write(out, record, tree);
    return NULL;
}

static void source_clear(Source *source)
{
    g_string_free(source->bytes, TRUE);
    g_string_free(source->wide, TRUE);
    g_free(source->named);
    g_free(source->declared);
    if (source->is_wide)
        g_iconv_close(source->narrow);
    g_clear_pointer(&source->rif, rif_free);
    builder_free(source->builder);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Source, source_clear)

static void note_garbled(Source *source)
{
    if (!source->warned)
        source->builder->file_warning = ENCODING_WARNING;
    source->warned = true;
}

/* A character that is cut off waits for the next chunk. */
static void narrow_down(Source *source)
{
    char *in = source->wide->str;
    gsize in_left = source->wide->len;
    gsize out_left = 2 * in_left;
    const gsize before = source->bytes->len;
    char *out = g_string_set_size(source->bytes, before + out_left)->str + before;

    while (g_iconv(source->narrow, &in, &in_left, &out, &out_left) == (gsize)-1 &&
           errno == EILSEQ && in_left >= 2) {
        note_garbled(source);
        in += 2;
        in_left -= 2;
    }
    g_string_truncate(source->bytes, (gsize)(out - source->bytes->str));
    g_string_erase(source->wide, 0, in - source->wide->str);
}

static bool refuse_size(const Source *source, GError **error)
{
    return problem(error,
                   i18n(source->builder->reading->lang, "it is larger than the limit of %d MiB"),
                   RECORDS_FILE_BYTES_MAX >> 20);
}

static bool read_chunk(Source *source, GError **error)
{
    GString *to = source->is_wide ? source->wide : source->bytes;
    const size_t before = to->len;
    const size_t size = fread(g_string_set_size(to, before + CHUNK_BYTES)->str + before, 1,
                              CHUNK_BYTES, source->file);

    g_string_truncate(to, before + size);
    if (ferror(source->file))
        return problem(error, "%s", g_strerror(errno));
    if (source->is_wide)
        narrow_down(source);
    source->total += (int64_t)size;
    return source->total <= RECORDS_FILE_BYTES_MAX || refuse_size(source, error);
}

static void learn_encoding(Source *source)
{
    const char *asked = source->builder->reading->encoding;
    const char *named =
        asked ? asked : text_encoding_by_mark(source->bytes->str, source->bytes->len);
    gsize size = 0;
    g_autofree char *letter = named ? g_convert("a", 1, named, "UTF-8", NULL, &size, NULL) : NULL;

    source->is_wide = letter && size > 1;
    source->named = g_strdup(source->is_wide ? "UTF-8" : named);
    if (!source->is_wide)
        return;
    source->narrow = g_iconv_open("UTF-8", named);
    g_string_append_len(source->wide, source->bytes->str, (gssize)source->bytes->len);
    g_string_truncate(source->bytes, 0);
    narrow_down(source);
}

static FileKind find_text_kind(const GString *bytes)
{
    const char *start = bytes->str;

    while (g_ascii_isspace(*start) || g_str_has_prefix(start, "\ufeff"))
        start += g_ascii_isspace(*start) ? 1 : strlen("\ufeff");
    if (*start == '{' || *start == '<')
        return *start == '{' ? KIND_JSON : KIND_RIF;
    if (psq_is_start(start))
        return KIND_PSQ;
    return sgf_find_game(start, bytes->str + bytes->len) ? KIND_SGF : KIND_LIST;
}

static void learn_kind(Source *source)
{
    source->kind = KIND_RENLIB;
    if (renlib_is_start(source->bytes->str, source->bytes->len))
        return;
    learn_encoding(source);
    source->kind = find_text_kind(source->bytes);
    if (source->kind == KIND_RIF)
        source->rif = rif_new(source->builder);
    if (source->kind == KIND_RIF && !source->named)
        source->named = rif_encoding(source->bytes->str, source->bytes->len);
    if (source->kind != KIND_SGF && !source->named)
        source->named = g_strdup("UTF-8");
}

static size_t whole_length(const Source *source)
{
    static size_t (*const finders[KIND_RENLIB])(const char *, size_t) = {
        json_record_whole_length, psq_whole_length, rif_whole_length, sgf_whole_length,
        move_list_whole_length};

    if (feof(source->file))
        return source->bytes->len;
    return source->kind == KIND_RENLIB
               ? 0
               : finders[source->kind](source->bytes->str, source->bytes->len);
}

static bool read_part(Source *source, size_t length, GError **error)
{
    Builder *builder = source->builder;
    bool garbled = false;

    if (source->kind == KIND_RENLIB)
        return renlib_read(builder, source->bytes->str, length, error);
    g_autofree char *text =
        encoding_decode(source->bytes->str, length, source->named, &source->declared, &garbled);
    g_string_erase(source->bytes, 0, (gssize)length);
    if (garbled)
        note_garbled(source);
    switch (source->kind) {
    case KIND_JSON:
        return json_record_read(builder, text, &source->count, error);
    case KIND_PSQ:
        return psq_read(builder, text, error);
    case KIND_RIF:
        return rif_read(source->rif, text, feof(source->file), error);
    case KIND_SGF:
        return sgf_read(builder, text, error);
    default:
        return move_list_read(builder, text, &source->count, error);
    }
}

static void read_parts(Source *source, GError **error)
{
    do {
        const size_t length = whole_length(source);

        if (length == 0 && source->bytes->len > RECORDS_GAME_BYTES_MAX) {
            problem(error,
                    i18n(source->builder->reading->lang,
                         "one of its games is larger than the limit of %d MiB"),
                    RECORDS_GAME_BYTES_MAX >> 20);
            return;
        }
        if ((length > 0 || feof(source->file)) && !read_part(source, length, error))
            return;
    } while (!feof(source->file) && read_chunk(source, error));
}

bool records_read(FILE *file, const FileReading *reading, GError **error)
{
    g_auto(Source) source = {
        file, builder_new(reading), g_string_new(NULL),
        .declared = reading->declared
                        ? encoding_charset(reading->declared, strlen(reading->declared))
                        : NULL,
        .wide = g_string_new(NULL)};
    struct stat status;

    if (fileno(file) >= 0 && fstat(fileno(file), &status) == 0 &&
        status.st_size > RECORDS_FILE_BYTES_MAX)
        return refuse_size(&source, error);
    if (!read_chunk(&source, error))
        return false;
    learn_kind(&source);
    read_parts(&source, error);
    return !*error && (source.builder->games > 0 ||
                       problem(error, "%s", i18n(reading->lang, "it holds no game")));
}

bool records_read_bytes(const char *bytes, size_t length, const FileReading *reading,
                        GError **error)
{
    FILE *file = fmemopen((char *)bytes, length, "r");
    const bool sound =
        file ? records_read(file, reading, error) : problem(error, "%s", g_strerror(errno));

    if (file)
        fclose(file);
    return sound;
}
