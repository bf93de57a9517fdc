/* The bytes of a game file as text, by what the file or the user declares. */
#ifndef INAROW_COMMON_FORMATS_ENCODING_H
#define INAROW_COMMON_FORMATS_ENCODING_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *bytes;
    size_t length;
    const char *encoding; /* it outranks what the file declares; or NULL */
} GameFile;

/* As UTF-8 with LF, in a new string. The encoding is what is declared, else UTF-8. Where the bytes
 * are not in it, `garbled` is set, and only the ASCII among them is sure to be right. */
char *encoding_decode(const GameFile *file, bool *garbled);

#endif
