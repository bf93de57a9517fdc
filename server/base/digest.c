#include "server/base/digest.h"

#include <sodium.h>
#include <string.h>

bool digest_equal(const Digest *a, const Digest *b)
{
    return sodium_memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}

bool digest_is_set(const Digest *digest)
{
    return !digest_equal(digest, &(Digest){0});
}

guint digest_hash(gconstpointer digest)
{
    guint hash = 0;

    memcpy(&hash, digest, sizeof hash);
    return hash;
}

gboolean digest_same(gconstpointer a, gconstpointer b)
{
    return digest_equal(a, b);
}
