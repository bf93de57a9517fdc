/* Games as the protocol's records, with their variations and comments. */
#ifndef INAROW_COMMON_FORMATS_JSON_RECORD_H
#define INAROW_COMMON_FORMATS_JSON_RECORD_H

#include "common/formats/builder.h"

/* As one line. The tree may be NULL. */
void json_record_write(GString *out, const Record *record, const MoveTree *tree);
/* How many of these bytes are whole records. */
size_t json_record_whole_length(const char *bytes, size_t length);
/* A record may have one line, or many. *count counts those of the file's earlier parts. */
bool json_record_read(Builder *builder, const char *text, int64_t *count, GError **error);

#endif
