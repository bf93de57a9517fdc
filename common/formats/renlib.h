/* RenLib's libraries: one tree of moves, with comments. */
#ifndef INAROW_COMMON_FORMATS_RENLIB_H
#define INAROW_COMMON_FORMATS_RENLIB_H

#include "common/formats/builder.h"

bool renlib_is_start(const char *bytes, size_t length);
bool renlib_read(Builder *builder, const char *bytes, size_t length, GError **error);

#endif
