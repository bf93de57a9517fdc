#include "common/computer/patterns.h"

#include <glib.h>
#include <string.h>

enum { LACKING_MAX = 4 };

typedef struct {
    int to_move;
    int waiting;
    int to_take;
    int to_deny;
} Worth;

/* Fitted to games of the engine against itself on 15x15: the worths to their results, and the
 * orders to the moves chosen. A worth counts once for each empty cell, so only sums of them make
 * sense. */
static const Worth PATTERN_WORTHS[PATTERNS] = {
    [PATTERN_DEAD] = {0, 0, 0, 0},
    [PATTERN_ONE] = {-3, -4, 6, 5},
    [PATTERN_OPEN_ONE] = {-3, -3, 20, 4},
    [PATTERN_TWO] = {-1, -3, 21, 2},
    [PATTERN_OPEN_TWO] = {-8, -6, 54, 25},
    [PATTERN_WIDE_TWO] = {12, 12, 90, 42},
    [PATTERN_THREE] = {16, 15, 81, 47},
    [PATTERN_OPEN_THREE] = {84, 74, 165, 118},
    [PATTERN_WIDE_THREE] = {131, 83, 223, 175},
    [PATTERN_FOUR] = {144, 112, 202, 151},
    [PATTERN_OPEN_FOUR] = {200, 708, 600, 315},
    [PATTERN_FIVE] = {300, 100, 1200, 800},
};

static const Worth THREAT_WORTHS[THREATS] = {
    [THREAT_NONE] = {0, 0, 0, 0},
    [THREAT_TWO_TWOS] = {51, 30, 2, -8},
    [THREAT_CLOSED_THREE_PLUS] = {54, 36, 11, 7},
    [THREAT_THREE] = {0, 0, 0, 0},
    [THREAT_THREE_PLUS] = {99, 83, 34, 16},
    [THREAT_TWO_THREES] = {-88, 32, 41, -7},
    [THREAT_FOUR] = {0, 0, 0, 0},
    [THREAT_FOUR_PLUS] = {113, 134, 27, 44},
    [THREAT_FOUR_AND_THREE] = {655, 515, 14, 73},
    [THREAT_OPEN_FOUR] = {0, 0, 0, 0},
    [THREAT_FIVE] = {0, 0, 3000, 2000},
};

static Threat threat_of(const int *counts)
{
    const int threes = counts[PATTERN_OPEN_THREE] + counts[PATTERN_WIDE_THREE];
    const int twos = counts[PATTERN_OPEN_TWO] + counts[PATTERN_WIDE_TWO];
    const int follow_ups = twos + counts[PATTERN_THREE];

    if (counts[PATTERN_FIVE])
        return THREAT_FIVE;
    if (counts[PATTERN_OPEN_FOUR] || counts[PATTERN_FOUR] > 1)
        return THREAT_OPEN_FOUR;
    if (counts[PATTERN_FOUR])
        return threes ? THREAT_FOUR_AND_THREE : follow_ups ? THREAT_FOUR_PLUS : THREAT_FOUR;
    if (threes)
        return threes > 1 ? THREAT_TWO_THREES : follow_ups ? THREAT_THREE_PLUS : THREAT_THREE;
    if (follow_ups > 1)
        return counts[PATTERN_THREE] ? THREAT_CLOSED_THREE_PLUS : THREAT_TWO_TWOS;
    return THREAT_NONE;
}

static void describe(ShapeTable *table, ShapeCode code, bool restricted)
{
    int counts[1 << PATTERN_BITS] = {0};

    for (int direction = 0; direction < DIRECTIONS; direction++)
        counts[patterns_along(code, direction)]++;
    const bool doubled = counts[PATTERN_FOUR] + counts[PATTERN_OPEN_FOUR] > 1 ||
                         counts[PATTERN_OPEN_THREE] + counts[PATTERN_WIDE_THREE] > 1;
    /* Nearly always, such a cell is forbidden. The judge has the last word when it is played. */
    if (restricted && doubled && !counts[PATTERN_FIVE])
        return;
    const Threat threat = threat_of(counts);
    Worth sum = THREAT_WORTHS[threat];
    for (Pattern pattern = 0; pattern < PATTERNS; pattern++) {
        sum.to_move += counts[pattern] * PATTERN_WORTHS[pattern].to_move;
        sum.waiting += counts[pattern] * PATTERN_WORTHS[pattern].waiting;
        sum.to_take += counts[pattern] * PATTERN_WORTHS[pattern].to_take;
        sum.to_deny += counts[pattern] * PATTERN_WORTHS[pattern].to_deny;
    }
    table->threats[code] = (uint8_t)threat;
    table->shapes[code] = (Shape){(int16_t)sum.to_move, (int16_t)sum.waiting, (int16_t)sum.to_take,
                                  (int16_t)sum.to_deny};
}

void patterns_init(Patterns *patterns)
{
    for (int code = 0; code < SHAPE_CODES; code++) {
        describe(&patterns->usual, (ShapeCode)code, false);
        describe(&patterns->restricted, (ShapeCode)code, true);
    }
}

void patterns_set_rules(Patterns *patterns, const Rules *rules, bool guesses_fouls)
{
    const VariantRules *variant = rules_variant(rules);

    if (patterns->line.k != rules->k || patterns->line.needs_open_end != variant->needs_open_end ||
        memcmp(patterns->line.exact, variant->exact_length, sizeof patterns->line.exact) != 0)
        memset(patterns->by_window, 0, sizeof patterns->by_window);
    patterns->line.k = rules->k;
    memcpy(patterns->line.exact, variant->exact_length, sizeof patterns->line.exact);
    patterns->line.needs_open_end = variant->needs_open_end;
    /* In these the cells at a line's ends matter too. */
    patterns->line.reach =
        variant->exact_length[SIDE_X] || variant->exact_length[SIDE_O] || variant->needs_open_end
            ? rules->k
            : rules->k - 1;
    patterns->tables[SIDE_X] =
        variant->foul && guesses_fouls ? &patterns->restricted : &patterns->usual;
    patterns->tables[SIDE_O] = &patterns->usual;
}

/* A place for a line through the cell. */
typedef struct {
    uint64_t gaps;
    unsigned blocked; /* the Walls that stand right at its ends */
} Place;

/* Finds those that lack the fewest stones, and returns their number. */
static int find_best_places(const LineRule *line, Side side, uint64_t own, uint64_t usable,
                            unsigned walls, Place *places, int *lacking)
{
    int count = 0;

    for (int start = line->reach - line->k + 1; start <= line->reach; start++) {
        const uint64_t place = ((UINT64_C(1) << line->k) - 1) << start;
        const uint64_t ends = line->exact[side] ? (place << 1 | place >> 1) & ~place : 0;
        const unsigned blocked = walls & ((place >> 1 & ~usable ? WALL_BEFORE : 0) |
                                          (place << 1 & ~usable ? WALL_AFTER : 0));
        const int missing = __builtin_popcountll(place & ~own);

        if ((place & ~usable) || (ends & own) || missing > *lacking ||
            blocked == (WALL_BEFORE | WALL_AFTER))
            continue;
        count = missing < *lacking ? 0 : count;
        *lacking = missing;
        places[count++] = (Place){place & ~own, blocked};
    }
    return count;
}

/* Two places that differ in just one gap can be filled together until each lacks its own. With a
 * wall at an outer end, a stone in one's gap would close the other in as well. */
static int count_openings(const Place *places, int count)
{
    int openings = 0;

    for (int i = 1; i < count; i++)
        openings += __builtin_popcountll(places[i - 1].gaps ^ places[i].gaps) == 2 &&
                    !places[i - 1].blocked && !places[i].blocked;
    return openings;
}

Pattern patterns_classify(const LineRule *line, Side side, uint64_t own, uint64_t usable,
                          unsigned walls)
{
    static const Pattern by_lack[LACKING_MAX + 1][3] = {
        {PATTERN_FIVE, PATTERN_FIVE, PATTERN_FIVE},
        {PATTERN_FOUR, PATTERN_OPEN_FOUR, PATTERN_OPEN_FOUR},
        {PATTERN_THREE, PATTERN_OPEN_THREE, PATTERN_WIDE_THREE},
        {PATTERN_TWO, PATTERN_OPEN_TWO, PATTERN_WIDE_TWO},
        {PATTERN_ONE, PATTERN_OPEN_ONE, PATTERN_OPEN_ONE},
    };
    Place places[BOARD_SIZE_MAX];
    int lacking = BOARD_SIZE_MAX;
    const int count = find_best_places(line, side, own | UINT64_C(1) << line->reach, usable, walls,
                                       places, &lacking);
    const int openings = count_openings(places, count);

    if (count == 0)
        return PATTERN_DEAD;
    return lacking > LACKING_MAX ? PATTERN_ONE : by_lack[lacking][MIN(openings, 2)];
}

PatternPair patterns_classify_pair(const LineRule *line, Usable usable, int along)
{
    const uint64_t width = (UINT64_C(2) << 2 * line->reach) - 1;
    const uint64_t half = (UINT64_C(1) << line->reach) - 1;
    const uint64_t windows[] = {(usable & UINT32_MAX) << line->reach >> along & width,
                                usable >> USABLE_BITS << line->reach >> along & width};
    unsigned pair = 0;

    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        const uint64_t own = windows[side] & ~windows[side_other(side)];
        const uint64_t others =
            line->needs_open_end ? windows[side_other(side)] & ~windows[side] : 0;
        const unsigned walls =
            (others & half ? WALL_BEFORE : 0) | (others & ~half ? WALL_AFTER : 0);

        pair |= patterns_classify(line, side, own, windows[side], walls) << side * PATTERN_BITS;
    }
    return (PatternPair)pair;
}
