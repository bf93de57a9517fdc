#include "common/formats/renlib.h"

#include <string.h>

#include "common/formats/encoding.h"

#define MAGIC "\xffRenLib\xff"

enum {
    HEADER_BYTES = 20,
    HAS_SIBLING = 0x80,
    IS_LEAF = 0x40,
    HAS_COMMENT = 0x20 | 0x08,
    HAS_EXTENSION = 0x01, /* two more bytes of flags */
    HAS_LABEL = 0x01,     /* in the second of those: a text to draw on the cell */
};

typedef struct {
    Builder *builder;
    const uint8_t *at;
    const uint8_t *end;
} Reader;

bool renlib_is_start(const char *bytes, size_t length)
{
    return length >= strlen(MAGIC) && memcmp(bytes, MAGIC, strlen(MAGIC)) == 0;
}

static bool has_pair(const Reader *reader)
{
    return reader->end - reader->at >= 2;
}

/* A text is pairs of bytes, up to one with a zero. */
static void take_text(Reader *reader, bool is_comment)
{
    const char *start = (const char *)reader->at;
    const size_t length = strnlen(start, (size_t)(reader->end - reader->at));
    const char *encoding = reader->builder->reading->encoding;
    bool garbled = false;

    reader->at += MIN(length / 2 * 2 + 2, (size_t)(reader->end - reader->at));
    if (!is_comment)
        return;
    g_autofree char *text =
        encoding_decode(start, length, encoding ? encoding : "UTF-8", NULL, &garbled);
    /* A backspace parts a comment's title from its body. */
    builder_add_comment(reader->builder, g_strdelimit(text, "\b", '\n'));
    if (garbled)
        reader->builder->file_warning = ENCODING_WARNING;
}

/* Returns its flags. */
static unsigned take_node(Reader *reader)
{
    const uint8_t cell = *reader->at++;
    const uint8_t flags = *reader->at++;
    const bool is_extended = flags & HAS_EXTENSION && has_pair(reader);
    const bool has_label = is_extended && reader->at[1] & HAS_LABEL;

    reader->at += is_extended ? 2 : 0;
    if (cell != 0 || reader->builder->at != NODE_ROOT)
        builder_add_move(
            reader->builder,
            (FileMove){SIDE_NONE, {cell / 16 + 1, cell % 16}, -1, .is_pass = cell == 0});
    if (flags & HAS_COMMENT)
        take_text(reader, true);
    if (has_label)
        take_text(reader, false);
    return flags;
}

bool renlib_read(Builder *builder, const char *bytes, size_t length, GError **error)
{
    Reader reader = {builder, (const uint8_t *)bytes + MIN(length, HEADER_BYTES),
                     (const uint8_t *)bytes + length};
    g_autoptr(GArray) forks = g_array_new(FALSE, FALSE, sizeof(NodeId));

    builder->record.game.rules.variant = VARIANT_RENJU;
    builder->variant_is_guess = true;
    while (has_pair(&reader)) {
        const NodeId parent = builder->at;
        const unsigned flags = take_node(&reader);

        if (flags & HAS_SIBLING)
            g_array_append_val(forks, parent);
        if (!(flags & IS_LEAF))
            continue;
        builder->at = forks->len > 0 ? g_array_index(forks, NodeId, forks->len - 1) : NODE_ROOT;
        g_array_set_size(forks, forks->len - (forks->len > 0));
    }
    if (forks->len > 0 || builder->at != NODE_ROOT)
        builder->warning = N_("the file ends in the middle of its tree");
    return builder_finish(builder, error);
}
