#include "server/core/secrets.h"

#include <sodium.h>
#include <string.h>

/* Without 0, 1, i, l and o, which look alike. */
static const char ALPHABET[] = "23456789abcdefghjkmnpqrstuvwxyz";

enum {
    RADIX = sizeof ALPHABET - 1,
    HALF_RANGE = RADIX * RADIX * RADIX * RADIX,
    FEISTEL_ROUNDS = 10,
};

G_STATIC_ASSERT(SERIALS_MAX == (int64_t)HALF_RANGE * HALF_RANGE);
G_STATIC_ASSERT(ID_KEY_SIZE == crypto_shorthash_siphash24_KEYBYTES);

static int64_t round_value(const IdAllocator *allocator, int round, int64_t half)
{
    const uint8_t input[] = {(uint8_t)round, (uint8_t)(half >> 16), (uint8_t)(half >> 8),
                             (uint8_t)half};
    uint8_t hash[crypto_shorthash_siphash24_BYTES];
    uint64_t value = 0;

    crypto_shorthash_siphash24(hash, input, sizeof input, allocator->key);
    for (size_t i = 0; i < sizeof hash; i++)
        value = value << 8 | hash[i];
    return (int64_t)(value % HALF_RANGE);
}

void ids_id(const IdAllocator *allocator, Serial serial, char id[ID_LENGTH + 1])
{
    int64_t halves[2] = {serial / HALF_RANGE % HALF_RANGE, serial % HALF_RANGE};

    for (int round = 0; round < FEISTEL_ROUNDS; round++)
        halves[round % 2] =
            (halves[round % 2] + round_value(allocator, round, halves[1 - round % 2])) % HALF_RANGE;
    int64_t number = halves[0] * HALF_RANGE + halves[1];
    id[ID_LENGTH] = '\0';
    for (int i = ID_LENGTH - 1; i >= 0; i--, number /= RADIX)
        id[i] = ALPHABET[number % RADIX];
}

Serial ids_serial(const IdAllocator *allocator, const char *id)
{
    int64_t number = 0;

    if (strspn(id, ALPHABET) != ID_LENGTH || id[ID_LENGTH])
        return 0;
    for (int i = 0; i < ID_LENGTH; i++)
        number = number * RADIX + (strchr(ALPHABET, id[i]) - ALPHABET);
    int64_t halves[2] = {number / HALF_RANGE, number % HALF_RANGE};
    for (int round = FEISTEL_ROUNDS - 1; round >= 0; round--)
        halves[round % 2] = (halves[round % 2] + HALF_RANGE -
                             round_value(allocator, round, halves[1 - round % 2])) %
                            HALF_RANGE;
    return halves[0] * HALF_RANGE + halves[1];
}

Token token_new(const char *id, const uint8_t random[TOKEN_RANDOM_BYTES])
{
    Token token;

    memcpy(token.text, id, ID_LENGTH);
    sodium_bin2hex(token.text + ID_LENGTH, sizeof token.text - ID_LENGTH, random,
                   TOKEN_RANDOM_BYTES);
    return token;
}

Digest token_digest(const Token *token)
{
    Digest digest;

    crypto_generichash_blake2b(digest.bytes, sizeof digest.bytes, (const uint8_t *)token->text,
                               TOKEN_LENGTH, NULL, 0);
    return digest;
}

bool token_match(const Digest *a, const Digest *b)
{
    return sodium_memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}
