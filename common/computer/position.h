/* A board for searching. It keeps, for every empty cell and both sides, what a stone there would
 * make, and a move updates only the cells in line with it. */
#ifndef INAROW_COMMON_COMPUTER_POSITION_H
#define INAROW_COMMON_COMPUTER_POSITION_H

#include <stdlib.h>

#include "common/computer/patterns.h"
#include "common/computer/score.h"
#include "common/rules/board.h"

/* A cell as row * STRIDE + column, both from 0. */
typedef int Point;

enum {
    STRIDE = 32,
    POINTS = BOARD_SIZE_MAX * STRIDE,
    POINT_NONE = -1,
    LINES_MAX = 2 * BOARD_SIZE_MAX,

    TOUCHED_MAX = DIRECTIONS * BOARD_SIZE_MAX,
    COUNT_BITS = 10,
};

/* A set of cells, as one mask a row. */
typedef struct {
    uint32_t rows[BOARD_SIZE_MAX];
} PointSet;

/* Sums over the empty cells. */
typedef struct {
    uint64_t hash;
    bool fouled; /* the last stone was forbidden, which a search counts as a loss */
    int to_move[2];
    int waiting[2];
    uint64_t threats[2]; /* the cells with each threat from two threes on, COUNT_BITS each */
    PointSet fours[2];   /* where a stone makes a four or better */
} Tally;

/* What a stone on an empty cell would make. */
typedef struct {
    uint32_t codes;     /* a ShapeCode for each side; X has the lower half */
    uint8_t threats[2]; /* by side */
    int16_t point;
} Prospect;

typedef struct {
    Point point;
    Side side;
    Tally before;
    int touched;
    Prospect old[TOUCHED_MAX];
} Change;

typedef struct {
    Rules rules;
    Side turn;
    int empty;
    int search_ply;
    Tally tally;
    PointSet stones;
    uint8_t marks[CELLS_MAX]; /* as on a Board */
    Usable usable[DIRECTIONS][LINES_MAX];
    Prospect prospects[POINTS];
    Change changes[SEARCH_PLY_MAX + 1];
    Patterns patterns;
    /* position_set() heeds these two. */
    bool exact_fouls; /* without it, a cell that looks like a foul counts as no threat */
    bool has_worth;   /* for position_worth(), which takes time to keep up */
} Position;

/* The patterns must have been initialised. */
void position_set(Position *position, const Board *board);
void position_play(Position *position, Point point);
void position_undo(Position *position);
/* The hash that the position will have after this move. */
uint64_t position_hash_after(const Position *position, Point point);
/* Gives the turn to the other side without a stone. A second call undoes it. */
void position_pass(Position *position);

/* Whether the side to move must not play there. */
bool position_is_forbidden(const Position *position, Point point);
/* Whether the side to move has no legal cell, which draws the game. */
bool position_is_full(const Position *position);

/* The empty cells within two steps of a stone. They hold every threat. */
void position_near(const Position *position, PointSet *near);
/* One of the side's cells with this threat, which must be a four or better. */
Point position_find(const Position *position, Side side, Threat threat);
/* A cell where the side could legally make an open four, or POINT_NONE. */
Point position_open_four(const Position *position, Side side);
/* The moves that stop all of the other's fives at once; returns their number. There are two only
 * where a five can also be closed in. */
int position_blocks(const Position *position, Point blocks[2]);
/* Where the side to move can answer the other's open three, which would become an open four at
 * `key`: by a block, or by a four. */
void position_defences(const Position *position, Point key, PointSet *defences);

static inline int point_row(Point point)
{
    return (int)((unsigned)point / STRIDE);
}

static inline int point_col(Point point)
{
    return (int)((unsigned)point % STRIDE);
}

static inline void point_set_add(PointSet *set, Point point)
{
    set->rows[point_row(point)] |= 1U << point_col(point);
}

/* From a point to the next in that direction. */
static inline int point_stride(int direction)
{
    return DIRECTION_STEPS[direction].rows * STRIDE + DIRECTION_STEPS[direction].cols;
}

static inline Point point_of(const Rules *rules, Cell cell)
{
    return cell / rules->cols * STRIDE + cell % rules->cols;
}

static inline Cell point_cell(const Rules *rules, Point point)
{
    return (Cell)(point_row(point) * rules->cols + point_col(point));
}

static inline uint32_t position_empty_in_row(const Position *position, int row)
{
    return ~position->stones.rows[row] & ((1U << position->rules.cols) - 1);
}

static inline bool position_has_fouls(const Position *position, Side side)
{
    return side == SIDE_X && rules_variant(&position->rules)->foul;
}

/* Whether one winning line could hold both. */
static inline bool position_in_line(const Position *position, Point a, Point b)
{
    const int rows = abs(point_row(a) - point_row(b));
    const int cols = abs(point_col(a) - point_col(b));

    return (rows == 0 || cols == 0 || rows == cols) && rows < position->rules.k &&
           cols < position->rules.k;
}

static inline ShapeCode position_code(const Position *position, Point point, Side side)
{
    return (ShapeCode)(position->prospects[point].codes >> side * DIRECTIONS * PATTERN_BITS);
}

static inline const Shape *position_shape(const Position *position, Point point, Side side)
{
    return &position->patterns.tables[side]->shapes[position_code(position, point, side)];
}

static inline Threat position_threat(const Position *position, Point point, Side side)
{
    return (Threat)position->prospects[point].threats[side];
}

/* The threat must be two threes or better. */
static inline int position_count(const Position *position, Side side, Threat threat)
{
    return (int)(position->tally.threats[side] >> (threat - THREAT_TWO_THREES) * COUNT_BITS &
                 ((1 << COUNT_BITS) - 1));
}

/* For the side to move. */
static inline int position_worth(const Position *position)
{
    return position->tally.to_move[position->turn] -
           position->tally.waiting[side_other(position->turn)];
}

#endif
