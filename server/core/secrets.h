/* Game ids and tokens. Both are part of the store's format: how they are made must not change.
 *
 * An id is a keyed permutation of the game's serial. So it is never reused and cannot be guessed
 * from another, and the store needs no index on it. A token is the id of the first game in its
 * series, followed by 128 random bits; only its digest is kept. */
#ifndef INAROW_SERVER_CORE_SECRETS_H
#define INAROW_SERVER_CORE_SECRETS_H

#include "server/core/archive.h"

enum { TOKEN_RANDOM_BYTES = 16, TOKEN_LENGTH = ID_LENGTH + 2 * TOKEN_RANDOM_BYTES };

/* As many as there are ids: 31 to the power of 8. */
#define SERIALS_MAX INT64_C(852891037441)

typedef struct {
    char text[TOKEN_LENGTH + 1];
} Token;

void ids_id(const IdAllocator *allocator, Serial serial, char id[ID_LENGTH + 1]);
/* 0 for a text that is no id. It must be in lower case. */
Serial ids_serial(const IdAllocator *allocator, const char *id);

Token token_new(const char *id, const uint8_t random[TOKEN_RANDOM_BYTES]);
Digest token_digest(const Token *token);
/* In constant time. */
bool token_match(const Digest *a, const Digest *b);

#endif
