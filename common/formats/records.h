/* Files of games: SGF, PSQ, or JSON records, told apart by what is in them. */
#ifndef INAROW_COMMON_FORMATS_RECORDS_H
#define INAROW_COMMON_FORMATS_RECORDS_H

#include "common/formats/builder.h"

enum { RECORDS_BYTES_MAX = 8 << 20 };

void records_write(GString *out, const Record *record, FileFormat format);
typedef struct {
    const char *bytes;
    size_t length;
    const char *encoding; /* it outranks what the file declares; or NULL */
} GameFile;

/* As UTF-8 with LF, in a new string. The encoding is what is declared, else UTF-8. Where the bytes
 * are not in it, `garbled` is set, and only the ASCII among them is sure to be right. */
char *records_decode_text(const GameFile *file, bool *garbled);
/* `error` must not be NULL. */
bool records_read(const GameFile *file, Lang lang, RecordFound *found, void *context,
                  GError **error);

#endif
