/* The Smart Game Format, FF[4], as gomoku programs use it. */
#ifndef INAROW_COMMON_FORMATS_SGF_H
#define INAROW_COMMON_FORMATS_SGF_H

#include "common/formats/builder.h"

enum { SGF_DEPTH_MAX = 1000 };

void sgf_write(GString *out, const Record *record);
/* Reads the main line of each game in a UTF-8 text. */
bool sgf_read(const char *text, Lang lang, RecordFound *found, void *context, GError **error);

#endif
