/* The XML in which the Renju International Federation publishes its tournaments' games. */
#ifndef INAROW_COMMON_FORMATS_RIF_H
#define INAROW_COMMON_FORMATS_RIF_H

#include "common/formats/builder.h"

typedef struct Rif Rif;

Rif *rif_new(Builder *builder);
void rif_free(Rif *rif);
/* What the declaration at a file's start names, as a new string; or NULL. */
char *rif_encoding(const char *bytes, size_t length);
/* How many of these bytes end with a whole tag. */
size_t rif_whole_length(const char *bytes, size_t length);
/* Takes the file's next part. */
bool rif_read(Rif *rif, const char *text, bool is_last, GError **error);

#endif
