#include "server/core/secrets.h"

#include <string.h>

/* Without 0, 1, i, l and o, which look alike. */
static const char ALPHABET[] = "23456789abcdefghjkmnpqrstuvwxyz";

enum {
    RADIX = sizeof ALPHABET - 1,
    HALF_RANGE = RADIX * RADIX * RADIX * RADIX,
    FEISTEL_ROUNDS = 8,
    SHA256_SIZE = 32,
};

static Digest hash(const void *bytes, size_t length)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    uint8_t whole[SHA256_SIZE];
    gsize size = sizeof whole;
    Digest digest;

    g_checksum_update(checksum, bytes, (gssize)length);
    g_checksum_get_digest(checksum, whole, &size);
    memcpy(digest.bytes, whole, sizeof digest.bytes);
    return digest;
}

static int64_t round_value(const Ledger *ledger, int round, int64_t half)
{
    uint8_t input[ID_KEY_SIZE + 4] = {(uint8_t)round, (uint8_t)(half >> 16), (uint8_t)(half >> 8),
                                      (uint8_t)half};
    int64_t value = 0;

    memcpy(input + 4, ledger->key, ID_KEY_SIZE);
    const Digest digest = hash(input, sizeof input);
    for (int i = 0; i < 6; i++)
        value = value << 8 | digest.bytes[i];
    return value % HALF_RANGE;
}

void secrets_id(const Ledger *ledger, Serial serial, char id[ID_LENGTH + 1])
{
    int64_t halves[2] = {serial / HALF_RANGE % HALF_RANGE, serial % HALF_RANGE};

    for (int round = 0; round < FEISTEL_ROUNDS; round++)
        halves[round % 2] =
            (halves[round % 2] + round_value(ledger, round, halves[1 - round % 2])) % HALF_RANGE;
    int64_t number = halves[0] * HALF_RANGE + halves[1];
    id[ID_LENGTH] = '\0';
    for (int i = ID_LENGTH - 1; i >= 0; i--, number /= RADIX)
        id[i] = ALPHABET[number % RADIX];
}

Serial secrets_serial(const Ledger *ledger, const char *id)
{
    int64_t number = 0;

    if (strspn(id, ALPHABET) != ID_LENGTH || id[ID_LENGTH])
        return 0;
    for (int i = 0; i < ID_LENGTH; i++)
        number = number * RADIX + (strchr(ALPHABET, id[i]) - ALPHABET);
    int64_t halves[2] = {number / HALF_RANGE, number % HALF_RANGE};
    for (int round = FEISTEL_ROUNDS - 1; round >= 0; round--)
        halves[round % 2] =
            (halves[round % 2] + HALF_RANGE - round_value(ledger, round, halves[1 - round % 2])) %
            HALF_RANGE;
    return halves[0] * HALF_RANGE + halves[1];
}

Token secrets_token(const char *id, const uint8_t random[TOKEN_RANDOM_BYTES])
{
    static const char hex[] = "0123456789abcdef";
    Token token = {0};
    char *at = token.text + g_strlcpy(token.text, id, ID_LENGTH + 1);

    for (int i = 0; i < TOKEN_RANDOM_BYTES; i++) {
        *at++ = hex[random[i] >> 4];
        *at++ = hex[random[i] & 0xf];
    }
    return token;
}

Digest secrets_digest(const Token *token)
{
    return hash(token->text, TOKEN_LENGTH);
}

bool secrets_match(const Digest *a, const Digest *b)
{
    volatile uint8_t difference = 0;

    for (int i = 0; i < DIGEST_SIZE; i++)
        difference |= a->bytes[i] ^ b->bytes[i];
    return difference == 0;
}
