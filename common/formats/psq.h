/* Piskvork's format, in which Gomocup publishes its games. */
#ifndef INAROW_COMMON_FORMATS_PSQ_H
#define INAROW_COMMON_FORMATS_PSQ_H

#include "common/formats/builder.h"

/* It has no way to state a position or a pass. */
bool psq_can_hold(const Record *record);
void psq_write(GString *out, const Record *record);
/* How many of these bytes are whole games. */
size_t psq_whole_length(const char *bytes, size_t length);
bool psq_is_start(const char *text);
/* Reads each game in a UTF-8 text whose lines end in LF. */
bool psq_read(Builder *builder, const char *text, GError **error);

#endif
