/* A board for searching. It keeps, for every empty cell and both sides, what a stone there would
 * make, and a move updates only the cells in line with it. */
#ifndef INAROW_COMMON_COMPUTER_POSITION_H
#define INAROW_COMMON_COMPUTER_POSITION_H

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
    int16_t threats[2][THREATS];
    PointSet fours[2]; /* where a stone makes a four or better */
} Tally;

typedef struct {
    Point point;
    Tally before;
    int touched;
    struct {
        int16_t point;
        ShapeCode codes[2];
    } old[TOUCHED_MAX];
} Change;

typedef struct {
    Rules rules;
    Side turn;
    int empty;
    int search_ply;
    Tally tally;
    PointSet stones;
    uint8_t marks[CELLS_MAX]; /* as on a Board */
    uint32_t own[2][DIRECTIONS][LINES_MAX];
    uint32_t usable[2][DIRECTIONS][LINES_MAX];
    ShapeCode codes[POINTS][2];
    Change changes[SEARCH_PLY_MAX + 1];
    Patterns patterns;
    bool exact_fouls; /* as in an Effort; position_set() heeds it */
} Position;

/* The patterns must have been initialised. */
void position_set(Position *position, const Board *board);
void position_play(Position *position, Point point);
void position_undo(Position *position);
/* Gives the turn to the other side without a stone. A second call undoes it. */
void position_pass(Position *position);

/* Whether the side to move must not play there. */
bool position_is_forbidden(const Position *position, Point point);

/* The empty cells within two steps of a stone. They hold every threat. */
void position_near(const Position *position, PointSet *near);
/* One of the side's cells with this threat, which must be a four or better. */
Point position_find(const Position *position, Side side, Threat threat);
/* The moves that stop all of the other's fives at once; returns their number. There are two only
 * where a five can also be closed in. */
int position_blocks(const Position *position, Point blocks[2]);
/* Where the side to move can answer the other's open three, which would become an open four at
 * `key`: by a block, or by a four. */
void position_defences(const Position *position, Point key, PointSet *defences);

static inline int point_row(Point point)
{
    return point / STRIDE;
}

static inline int point_col(Point point)
{
    return point % STRIDE;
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
    return (rules_row(rules, cell) - 1) * STRIDE + rules_col(rules, cell) - 1;
}

static inline Cell point_cell(const Rules *rules, Point point)
{
    return (Cell)(point_row(point) * rules->cols + point_col(point));
}

static inline const Shape *position_shape(const Position *position, Point point, Side side)
{
    return &position->patterns.shapes[side][position->codes[point][side]];
}

static inline int position_count(const Position *position, Side side, Threat threat)
{
    return position->tally.threats[side][threat];
}

/* For the side to move. */
static inline int position_worth(const Position *position)
{
    return position->tally.to_move[position->turn] -
           position->tally.waiting[side_other(position->turn)];
}

#endif
