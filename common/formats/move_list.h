/* Games as players paste them, such as h8i9j7, and Gomocup's openings, such as 0,0, 1,-1. A line
 * holds one game, unless it begins with the number of a later move. */
#ifndef INAROW_COMMON_FORMATS_MOVE_LIST_H
#define INAROW_COMMON_FORMATS_MOVE_LIST_H

#include "common/formats/builder.h"

/* Adds the moves of a folded text, on a board of so many rows. Returns the first word that is none,
 * or NULL. */
const char *move_list_add(Builder *builder, const char *plain, int rows);
/* How many of these bytes are whole games. */
size_t move_list_whole_length(const char *bytes, size_t length);
/* *lines counts those of the file's earlier parts. */
bool move_list_read(Builder *builder, const char *text, int64_t *lines, GError **error);

#endif
