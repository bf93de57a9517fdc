/* The bytes of a game file as text, by what the file or the user declares. */
#ifndef INAROW_COMMON_FORMATS_ENCODING_H
#define INAROW_COMMON_FORMATS_ENCODING_H
#include "common/base/i18n.h"

#include <stdbool.h>
#include <stddef.h>

/* For a file that is garbled, in English. */
extern const char ENCODING_WARNING[];

/* As UTF-8 with LF, in a new string. The encoding is `named`; if that is NULL, what SGF's CA
 * declares, which *declared carries from one part of a file to the next; else UTF-8. Where the
 * bytes are not in it, `garbled` is set, and only the ASCII among them is sure to be right. */
char *encoding_decode(const char *bytes, size_t length, const char *named, char **declared,
                      bool *garbled);
/* From just after an opening bracket: the one that closes this SGF value, or `end`. */
const char *encoding_pass_value(const char *at, const char *end);

/* The same in text that has been decoded. */
const char *encoding_pass_text(const char *at, const char *end);

/* The encoding that a value of SGF's CA stands for, as a new string. */
char *encoding_charset(const char *value, size_t length);

#endif
