#include "server/base/ids.h"

#include <sodium.h>
#include <string.h>

/* Without 0, 1, i, l and o, which look alike. */
static const char ALPHABET[] = "23456789abcdefghjkmnpqrstuvwxyz";

enum {
    RADIX = sizeof ALPHABET - 1,
    HALF_RANGE = RADIX * RADIX * RADIX * RADIX,
    FEISTEL_ROUNDS = 10,
    /* The two kinds of id differ in the numbers of their rounds, and so are unrelated. */
    FIRST_ID_ROUND = 0,
    FIRST_WATCH_ROUND = FEISTEL_ROUNDS,
    WATCH_LETTER = 'w',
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

static void encipher(const IdAllocator *allocator, int first_round, Serial serial, char *id)
{
    int64_t halves[2] = {serial / HALF_RANGE % HALF_RANGE, serial % HALF_RANGE};

    for (int round = first_round; round < first_round + FEISTEL_ROUNDS; round++)
        halves[round % 2] =
            (halves[round % 2] + round_value(allocator, round, halves[1 - round % 2])) % HALF_RANGE;
    int64_t number = halves[0] * HALF_RANGE + halves[1];
    id[ID_LENGTH] = '\0';
    for (int i = ID_LENGTH - 1; i >= 0; i--, number /= RADIX)
        id[i] = ALPHABET[number % RADIX];
}

static Serial decipher(const IdAllocator *allocator, int first_round, const char *id)
{
    int64_t number = 0;

    if (strspn(id, ALPHABET) != ID_LENGTH || id[ID_LENGTH])
        return 0;
    for (int i = 0; i < ID_LENGTH; i++)
        number = number * RADIX + (strchr(ALPHABET, id[i]) - ALPHABET);
    int64_t halves[2] = {number / HALF_RANGE, number % HALF_RANGE};
    for (int round = first_round + FEISTEL_ROUNDS - 1; round >= first_round; round--)
        halves[round % 2] = (halves[round % 2] + HALF_RANGE -
                             round_value(allocator, round, halves[1 - round % 2])) %
                            HALF_RANGE;
    return halves[0] * HALF_RANGE + halves[1];
}

void ids_id(const IdAllocator *allocator, Serial serial, char id[ID_LENGTH + 1])
{
    encipher(allocator, FIRST_ID_ROUND, serial, id);
}

Serial ids_serial(const IdAllocator *allocator, const char *id)
{
    return decipher(allocator, FIRST_ID_ROUND, id);
}

void ids_watch_id(const IdAllocator *allocator, Serial serial, char id[WATCH_ID_LENGTH + 1])
{
    *id = WATCH_LETTER;
    encipher(allocator, FIRST_WATCH_ROUND, serial, id + 1);
}

Serial ids_watched_serial(const IdAllocator *allocator, const char *id)
{
    return *id == WATCH_LETTER ? decipher(allocator, FIRST_WATCH_ROUND, id + 1) : 0;
}

/* Serials keep up with the calendar at this pace, for which there are ids until the 2090s. A server
 * that has made games faster than that is covered by the leap. */
#define CALENDAR_START_MS INT64_C(1767225600000)
/* A copy of the files looks like the store itself, so every start takes a small step at random.
 * The bound keeps a server that starts without end from using up the ids. */
#define AHEAD_MAX INT64_C(20000000000)
enum { STEP_SPREAD = 10 * 1000 * 1000 };
enum { MILLIS_A_SERIAL = 5, LEAP_MIN = 100 * 1000 * 1000, LEAP_SPREAD = 900 * 1000 * 1000 };

Serial ids_first_free(const IdAllocator *allocator, Millis wall, bool behind, uint32_t random)
{
    const Serial by_calendar = MIN((wall - CALENDAR_START_MS) / MILLIS_A_SERIAL, SERIALS_MAX / 2);
    const Serial first = MAX(allocator->reserved, by_calendar) + 1;
    const Serial step = first - by_calendar < AHEAD_MAX ? random % STEP_SPREAD : 0;
    const Serial leap = behind ? LEAP_MIN + random % LEAP_SPREAD : step;

    return first + MIN(leap, (SERIALS_MAX - first) / 2);
}
