/* Piskvork's format, in which Gomocup publishes its games. */
#ifndef INAROW_COMMON_FORMATS_PSQ_H
#define INAROW_COMMON_FORMATS_PSQ_H

#include "common/formats/builder.h"

void psq_write(GString *out, const Record *record);
bool psq_is_start(const char *text);
/* Reads each game in a UTF-8 text whose lines end in LF. */
bool psq_read(const char *text, Lang lang, RecordFound *found, void *context, GError **error);

#endif
