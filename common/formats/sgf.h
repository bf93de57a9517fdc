/* The Smart Game Format, FF[4], as gomoku programs use it. */
#ifndef INAROW_COMMON_FORMATS_SGF_H
#define INAROW_COMMON_FORMATS_SGF_H

#include "common/formats/builder.h"

enum { SGF_DEPTH_MAX = 1000 };

/* Some programs mark a set opening in its moves' comments. */
#define SGF_OPENING_COMMENT "opening move"

/* The tree may be NULL. */
void sgf_write(GString *out, const Record *record, const MoveTree *tree);
/* Where the first game begins, or NULL. */
const char *sgf_find_game(const char *at, const char *end);
/* How many of these bytes are whole games. */
size_t sgf_whole_length(const char *bytes, size_t length);
bool sgf_read(Builder *builder, const char *text, GError **error);

#endif
