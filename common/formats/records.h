/* Files of games: SGF, PSQ, or JSON records, told apart by what is in them. */
#ifndef INAROW_COMMON_FORMATS_RECORDS_H
#define INAROW_COMMON_FORMATS_RECORDS_H

#include "common/formats/builder.h"
#include "common/formats/encoding.h"

enum { RECORDS_BYTES_MAX = 8 << 20 };

void records_write(GString *out, const Record *record, FileFormat format);
/* `error` must not be NULL. */
bool records_read(const GameFile *file, Lang lang, RecordFound *found, void *context,
                  GError **error);

#endif
