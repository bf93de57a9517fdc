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

enum { PATTERN_BITS = 4, TABLED_WIDTH_MAX = 11, TABLED_WINDOWS = 177147 /* 3 to the 11th */ };

/* Four patterns, PATTERN_BITS each. */
typedef uint16_t ShapeCode;
enum { SHAPE_CODES = 1 << (DIRECTIONS * PATTERN_BITS) };

typedef struct {
    int16_t to_move; /* its worth to the side whose turn it is */
    int16_t waiting;
    int16_t to_take; /* how early that side tries a move there */
    int16_t to_deny; /* and how early the other does */
    uint8_t threat;
} Shape;

/* What counts as a line. */
typedef struct {
    int k;
    int reach;     /* how far a stone's influence goes */
    bool exact[2]; /* by side */
    bool needs_open_end;
} LineRule;

/* A bit for each side of a cell on which the other's stone comes before the edge and the window's
 * end. It counts only where a line needs an open end. */
typedef enum { WALL_BEFORE = 1, WALL_AFTER = 2, WALL_KINDS = 4 } Walls;

typedef struct {
    LineRule line;
    uint32_t ternary[1 << TABLED_WIDTH_MAX];
    /* By side, or else by Walls: 1 + the pattern, filled in on first use. */
    uint8_t by_window[WALL_KINDS][TABLED_WINDOWS];
    const Shape *shapes[2]; /* by side: one of the next two */
    Shape usual[SHAPE_CODES];
    Shape restricted[SHAPE_CODES]; /* for a side that may make no double three or four */
} Patterns;

void patterns_init(Patterns *patterns);
/* With `guesses_fouls`, a cell that looks forbidden makes no threat. */
void patterns_set_rules(Patterns *patterns, const Rules *rules, bool guesses_fouls);

/* Both masks cover `reach` cells on either side of the cell. `usable` is own stones and empty
 * cells. */
Pattern patterns_classify(const LineRule *line, Side side, uint64_t own, uint64_t usable,
                          unsigned walls);

static inline Pattern patterns_find(Patterns *patterns, Side side, uint64_t own, uint64_t usable,
                                    unsigned walls)
{
    if (2 * patterns->line.reach + 1 > TABLED_WIDTH_MAX)
        return patterns_classify(&patterns->line, side, own, usable, walls);
    uint8_t *known = &patterns->by_window[patterns->line.needs_open_end ? walls : side]
                                         [patterns->ternary[own] + patterns->ternary[usable]];
    if (*known == 0)
        *known = (uint8_t)(1 + patterns_classify(&patterns->line, side, own, usable, walls));
    return (Pattern)(*known - 1);
}

#endif
