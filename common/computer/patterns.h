/* What a stone on an empty cell would make. The names are gomoku's, and mean the same for any k:
 * a "five" is a whole line, a "four" lacks one stone, and so on. An open pattern is one that a
 * single stone cannot stop from becoming an open four. */
#ifndef INAROW_COMMON_COMPUTER_PATTERNS_H
#define INAROW_COMMON_COMPUTER_PATTERNS_H

#include "common/rules/rules.h"

/* Along one direction. A wide pattern is open in more than one way. */
typedef enum {
    PATTERN_DEAD,
    PATTERN_ONE,
    PATTERN_OPEN_ONE,
    PATTERN_TWO,
    PATTERN_OPEN_TWO,
    PATTERN_WIDE_TWO,
    PATTERN_THREE,
    PATTERN_OPEN_THREE,
    PATTERN_WIDE_THREE,
    PATTERN_FOUR,
    PATTERN_OPEN_FOUR,
    PATTERN_FIVE,
    PATTERNS,
} Pattern;

/* Along all four together, weakest first. "Plus" has something to follow it up with. */
typedef enum {
    THREAT_NONE,
    THREAT_TWO_TWOS,
    THREAT_CLOSED_THREE_PLUS,
    THREAT_THREE,
    THREAT_THREE_PLUS,
    THREAT_TWO_THREES,
    THREAT_FOUR,
    THREAT_FOUR_PLUS,
    THREAT_FOUR_AND_THREE,
    THREAT_OPEN_FOUR, /* or two fours */
    THREAT_FIVE,
    THREATS,
} Threat;

enum { PATTERN_BITS = 4, PATTERN_MASK = (1 << PATTERN_BITS) - 1, TABLED_REACH_MAX = 5 };

/* Four patterns, PATTERN_BITS each. */
typedef uint16_t ShapeCode;
enum { SHAPE_CODES = 1 << (DIRECTIONS * PATTERN_BITS) };

typedef struct {
    int16_t to_move; /* its worth to the side whose turn it is */
    int16_t waiting;
    int16_t to_take; /* how early that side tries a move there */
    int16_t to_deny; /* and how early the other does */
} Shape;

/* The threats stand apart, since a search with the network needs nothing else. */
typedef struct {
    uint8_t threats[SHAPE_CODES];
    Shape shapes[SHAPE_CODES];
} ShapeTable;

/* What counts as a line. */
typedef struct {
    int k;
    int reach;     /* how far a stone's influence goes */
    bool exact[2]; /* by side */
    bool needs_open_end;
} LineRule;

/* A bit for each side of a cell on which the other's stone comes before the edge and the window's
 * end. It counts only where a line needs an open end. */
typedef enum { WALL_BEFORE = 1, WALL_AFTER = 2 } Walls;

/* For each side, its own stones and the empty cells along a line, as bits. X has the lower half. */
typedef uint64_t Usable;
enum { USABLE_BITS = 32 };

/* Both sides' patterns in one direction. X has the lower bits. */
typedef uint8_t PatternPair;

typedef struct {
    LineRule line;
    /* By what both sides can use around the cell: 1 + the pair, filled in on first use. */
    uint8_t by_window[1 << 4 * TABLED_REACH_MAX];
    const ShapeTable *tables[2]; /* by side: one of the next two */
    ShapeTable usual;
    ShapeTable restricted; /* for a side that may make no double three or four */
} Patterns;

void patterns_init(Patterns *patterns);
/* With `guesses_fouls`, a cell that looks forbidden makes no threat. */
void patterns_set_rules(Patterns *patterns, const Rules *rules, bool guesses_fouls);

/* Both masks cover `reach` cells on either side of the cell. `usable` is own stones and empty
 * cells. */
Pattern patterns_classify(const LineRule *line, Side side, uint64_t own, uint64_t usable,
                          unsigned walls);

/* For the empty cell at this place along the line. */
PatternPair patterns_classify_pair(const LineRule *line, Usable usable, int along);

/* The same from the table. `reach` is the line rule's, and a constant where speed matters. */
static inline PatternPair patterns_find(Patterns *patterns, int reach, Usable usable, int along)
{
    if (reach > TABLED_REACH_MAX)
        return patterns_classify_pair(&patterns->line, usable, along);
    const Usable half = ((UINT64_C(1) << reach) - 1) * (1 + (UINT64_C(1) << USABLE_BITS));
    const Usable window = usable << reach >> along;
    const Usable around = (window & half) | (window >> 1 & half << reach);
    uint8_t *known = &patterns->by_window[(uint32_t)(around | around >> (USABLE_BITS - 2 * reach))];

    if (__builtin_expect(*known == 0, false))
        *known = (uint8_t)(1 + patterns_classify_pair(&patterns->line, usable, along));
    return (PatternPair)(*known - 1);
}

static inline Pattern patterns_along(ShapeCode code, int direction)
{
    return (Pattern)(code >> direction * PATTERN_BITS & PATTERN_MASK);
}

#endif
