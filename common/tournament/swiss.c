/* A Swiss round: a greedy pass by score and colour, completed to a largest matching, and then
 * improved by exchanges. */
#include <glib.h>
#include <limits.h>
#include <string.h>

#include "common/base/rng.h"
#include "common/tournament/matching.h"
#include "common/tournament/systems.h"

enum {
    NEIGHBOURS = 48, /* so far down the list, better partners are sought */
    PASSES = 4,
    COST_A_HALF_POINT = 100, /* of difference, squared */
    COST_OF_COLOUR = 30,     /* where both should have the same */
    COST_OF_THIRD_COLOUR = 100000,
    SMALL_FIELD = 32,
    TRIALS = 24,
    COMPLETIONS = 6,
};

/* In an odd field, the last vertex stands for the bye. */
typedef struct {
    const Contender *contenders;
    int count;
    int size;
    uint8_t *barred;
    int *mates;
    const uint8_t *repeats; /* what is barred in every later round too */
} Field;

/* What a round asks for besides no repeats, from the most to the least. */
static const struct Demands {
    bool bye_is_present;
    bool bye_is_first_free_point;
    bool colours;
} DEMANDS[] = {
    {true, true, true},  {true, true, false},  {false, true, true},  {false, true, false},
    {true, false, true}, {true, false, false}, {false, false, true}, {false, false, false},
};

static bool is_barred(const Field *field, int a, int b)
{
    return field->barred[a * field->size + b];
}

static int64_t cost_of(const Field *field, int a, int b)
{
    const Contender *first = &field->contenders[MIN(a, b)];
    const Contender *second = &field->contenders[MIN(MAX(a, b), field->count - 1)];
    const int64_t gap = first->half_points - second->half_points;

    if (MAX(a, b) == field->count)
        return 4 * gap * gap * COST_A_HALF_POINT + field->count - MIN(a, b);
    const int clash =
        first->colour * second->colour > 0 ? MIN(ABS(first->colour), ABS(second->colour)) : 0;
    return gap * gap * COST_A_HALF_POINT +
           (clash > 1 ? COST_OF_THIRD_COLOUR : clash * COST_OF_COLOUR);
}

static void join(const Field *field, int a, int b)
{
    field->mates[a] = b;
    field->mates[b] = a;
}

/* From the top down, each takes the cheapest partner, give or take the noise. */
static void match_greedily(const Field *field, int noise, Rng *rng)
{
    int *mates = field->mates;

    for (int i = 0; i < field->size; i++)
        mates[i] = UNMATCHED;
    for (int i = field->count - 1;
         i >= 0 && field->size > field->count && mates[field->count] == UNMATCHED && noise == 0;
         i--)
        if (!is_barred(field, i, field->count))
            join(field, i, field->count);
    for (int i = 0; i < field->size; i++) {
        int64_t least = INT64_MAX;
        int best = UNMATCHED;

        for (int j = i + 1, seen = 0; j < field->size && seen < NEIGHBOURS && mates[i] == UNMATCHED;
             j++) {
            if (mates[j] != UNMATCHED || is_barred(field, i, j))
                continue;
            const int64_t cost = cost_of(field, i, j) + rng_below(rng, noise + 1);
            seen++;
            best = cost < least ? j : best;
            least = MIN(least, cost);
        }
        if (best != UNMATCHED)
            join(field, i, best);
    }
}

/* Two pairs change partners wherever that costs less. */
static void improve(const Field *field)
{
    const int *mates = field->mates;

    for (int pass = 0; pass < PASSES; pass++) {
        for (int a = 0; a < field->size; a++) {
            for (int b = a + 1; b < MIN(field->size, a + NEIGHBOURS); b++) {
                const int c = mates[a];
                const int d = mates[b];

                if (c == UNMATCHED || d == UNMATCHED || c == b || is_barred(field, a, b) ||
                    is_barred(field, c, d) ||
                    cost_of(field, a, b) + cost_of(field, c, d) >=
                        cost_of(field, a, c) + cost_of(field, b, d))
                    continue;
                join(field, a, b);
                join(field, c, d);
            }
        }
    }
}

static void bar_matched(const Field *field, const int *mates)
{
    for (int i = 0; i < field->size; i++)
        if (mates[i] != UNMATCHED)
            field->barred[i * field->size + mates[i]] = true;
}

/* Whether it finds so many more rounds without a repeat, after the one that is matched. */
static bool can_go_on(const Field *field, int rounds, Rng *rng)
{
    uint8_t barred[SMALL_FIELD * SMALL_FIELD];
    int mates[SMALL_FIELD];
    const Field future = {field->contenders, field->count, field->size, barred, mates, NULL};

    for (int trial = 0; trial < COMPLETIONS; trial++) {
        int found = 0;

        memcpy(barred, field->repeats, (size_t)field->size * (size_t)field->size);
        for (bar_matched(&future, field->mates); found < rounds; found++) {
            match_greedily(&future, INT_MAX / 2, rng);
            if (matching_complete(barred, field->size, mates) > 0)
                break;
            bar_matched(&future, mates);
        }
        if (found == rounds)
            return true;
    }
    return false;
}

typedef enum { MATCH_NONE, MATCH_DEAD_END, MATCH_GOOD } MatchOutcome;

static MatchOutcome match(const Field *field, int rounds_after)
{
    Rng rng = {(uint64_t)rounds_after};

    for (int trial = 0; trial <= TRIALS; trial++) {
        const int noise = trial < TRIALS ? trial * trial * trial * COST_A_HALF_POINT : 0;

        match_greedily(field, noise, &rng);
        const int unmatched = matching_complete(field->barred, field->size, field->mates);
        if (noise == 0)
            improve(field);
        if (unmatched > 0)
            return MATCH_NONE;
        /* In a large field, the rounds run out long before the opponents do. */
        if (field->size > SMALL_FIELD || can_go_on(field, rounds_after, &rng))
            return MATCH_GOOD;
    }
    return MATCH_DEAD_END;
}

static void bar(const Field *field, const struct Demands *demands)
{
    const Contender *contenders = field->contenders;
    const int size = field->size;

    memcpy(field->barred, field->repeats, (size_t)size * (size_t)size);
    for (int a = 0; a < field->count; a++) {
        const int worn = demands->colours ? systems_worn_colour(&contenders[a]) : 0;

        for (int b = 0; worn != 0 && b < field->count; b++)
            field->barred[a * size + b] |= systems_worn_colour(&contenders[b]) == worn;
        if (size > field->count &&
            ((demands->bye_is_present && contenders[a].absent) ||
             (demands->bye_is_first_free_point && contenders[a].had_free_point)))
            field->barred[a * size + field->count] = field->barred[field->count * size + a] = true;
    }
}

/* Meets the most demands that it can without forcing a repeat later; failing that, the most that it
 * can now. */
static void match_best(const Field *field, int rounds_after)
{
    const struct Demands *possible = NULL;

    for (const struct Demands *demands = DEMANDS; demands < DEMANDS + G_N_ELEMENTS(DEMANDS);
         demands++) {
        bar(field, demands);
        const MatchOutcome outcome = match(field, rounds_after);
        if (outcome == MATCH_GOOD)
            return;
        if (outcome == MATCH_DEAD_END && !possible)
            possible = demands;
    }
    if (!possible)
        return;
    bar(field, possible);
    match(field, 0);
}

int swiss_pair(const Contender *contenders, int count, const uint8_t *met, int rounds_after,
               Pairing *pairings)
{
    const int size = count + count % 2;
    g_autofree uint8_t *barred = g_malloc0((size_t)size * (size_t)size);
    g_autofree uint8_t *repeats = g_malloc0((size_t)size * (size_t)size);
    g_autofree int *mates = g_new(int, size);
    const Field field = {contenders, count, size, barred, mates, repeats};
    int paired = 0;

    for (int i = 0; i < count; i++) {
        memcpy(repeats + i * size, met + i * count, (size_t)count);
        if (size > count)
            repeats[i * size + count] = repeats[count * size + i] = contenders[i].had_bye;
    }
    match_best(&field, rounds_after);
    for (int i = 0; i < count; i++) {
        for (int j = i + 1; mates[i] == UNMATCHED; j++)
            if (mates[j] == UNMATCHED)
                join(&field, i, j);
        if (mates[i] > i)
            pairings[paired++] =
                mates[i] == count ? (Pairing){i, BYE} : systems_seat(contenders, i, mates[i]);
    }
    return paired;
}

/* The lowest seed who is there; if no one is, the lowest. */
static int find_first_bye(const Contender *contenders, int count)
{
    for (int i = count - 1; i >= 0; i--)
        if (!contenders[i].absent)
            return i;
    return count - 1;
}

int swiss_pair_first(const Contender *contenders, int count, Pairing *pairings)
{
    const int bye = count % 2 ? find_first_bye(contenders, count) : count;
    const int half = count / 2;

    for (int board = 0; board < half; board++) {
        const int upper = board + (board >= bye);
        const int lower = half + board + (half + board >= bye);

        pairings[board] = board % 2 == 0 ? (Pairing){upper, lower} : (Pairing){lower, upper};
    }
    if (bye < count)
        pairings[half] = (Pairing){bye, BYE};
    return half + count % 2;
}

int swiss_rounds(int count, int asked)
{
    enum { USUAL_ROUNDS_MIN = 3 };
    const int wanted = asked ? asked : MAX((int)g_bit_storage((gulong)count - 1), USUAL_ROUNDS_MIN);

    return MIN(wanted, systems_rounds(count));
}
