/* The page's files, which client/web/embed compiles in. */
#ifndef INAROW_SERVER_WEB_ASSETS_H
#define INAROW_SERVER_WEB_ASSETS_H

#include <stddef.h>

typedef struct {
    const char *name;
    const unsigned char *bytes;
    size_t size;
    const unsigned char *gzipped;
    size_t gzipped_size;
} Asset;

/* Ends with a NULL name. */
extern const Asset ASSETS[];
/* It changes whenever one of them does. */
extern const char ASSETS_VERSION[];

#endif
