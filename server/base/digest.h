/* What is stored in place of a secret. */
#ifndef INAROW_SERVER_BASE_DIGEST_H
#define INAROW_SERVER_BASE_DIGEST_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { DIGEST_SIZE = 16 };

typedef struct {
    uint8_t bytes[DIGEST_SIZE];
} Digest;

/* In constant time. */
bool digest_equal(const Digest *a, const Digest *b);

bool digest_is_set(const Digest *digest);

/* For a table with digests as its keys. */
guint digest_hash(gconstpointer digest);

gboolean digest_same(gconstpointer a, gconstpointer b);

#endif
