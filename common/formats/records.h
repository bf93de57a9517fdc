/* Files of games: SGF, PSQ, or JSON records, told apart by what is in them. */
#ifndef INAROW_COMMON_FORMATS_RECORDS_H
#define INAROW_COMMON_FORMATS_RECORDS_H

#include "common/formats/builder.h"

enum { RECORDS_BYTES_MAX = 8 << 20 };

void records_write(GString *out, const Record *record, FileFormat format);
/* The bytes as UTF-8 with LF, whatever their encoding, mark and line ends, as a new string. */
char *records_decode_text(const char *bytes, size_t length);
/* `error` must not be NULL. */
bool records_read(const char *bytes, size_t length, Lang lang, RecordFound *found, void *context,
                  GError **error);

#endif
