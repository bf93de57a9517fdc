/* Files of games in any format, told apart by what is in them. A file is read a part at a time, so
 * its size costs no memory. */
#ifndef INAROW_COMMON_FORMATS_RECORDS_H
#define INAROW_COMMON_FORMATS_RECORDS_H

#include <stdio.h>

#include "common/formats/builder.h"

enum { RECORDS_GAME_BYTES_MAX = 8 << 20, RECORDS_FILE_BYTES_MAX = 1 << 30 };

/* The tree may be NULL. Returns why that format cannot hold the game, in English; or NULL. */
const char *records_write(GString *out, const Record *record, const MoveTree *tree,
                          FileFormat format);
/* `error` must not be NULL. A file without any game is an error. */
bool records_read(FILE *file, const FileReading *reading, GError **error);
bool records_read_bytes(const char *bytes, size_t length, const FileReading *reading,
                        GError **error);

#endif
