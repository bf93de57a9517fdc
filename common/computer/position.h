/* A board for searching. It keeps, for every empty cell and both sides, what a stone there would
 * make, and a move updates only the cells in line with it. */
#ifndef INAROW_COMMON_COMPUTER_POSITION_H
#define INAROW_COMMON_COMPUTER_POSITION_H

#include "common/board.h"
#include "common/computer/patterns.h"

/* A cell as row * STRIDE + column, both from 0. */
typedef int Point;

enum {
    STRIDE = 32,
    POINTS = SIZE_MOST * STRIDE,
    POINT_NONE = -1,
    LINES_MOST = 2 * SIZE_MOST,
    HEIGHT_MOST = 96, /* moves ahead of the real board */
    TOUCHED_MOST = DIRECTIONS * SIZE_MOST,
};

/* A set of cells, as one mask a row. */
typedef struct {
    uint32_t rows[SIZE_MOST];
} PointSet;

/* Sums over the empty cells. */
typedef struct {
    uint64_t hash;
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
    } old[TOUCHED_MOST];
} Change;

typedef struct {
    Rules rules;
    Side turn;
    int empty;
    int height;
    Tally tally;
    PointSet stones;
    uint32_t own[2][DIRECTIONS][LINES_MOST];
    uint32_t usable[2][DIRECTIONS][LINES_MOST];
    ShapeCode codes[POINTS][2];
    Change changes[HEIGHT_MOST + 1];
    Patterns patterns;
} Position;

/* The patterns must have been initialised. */
void position_set(Position *position, const Board *board);
void position_play(Position *position, Point point);
void position_undo(Position *position);

/* The empty cells within two steps of a stone. They hold every threat. */
void position_near(const Position *position, PointSet *near);
/* One of the side's cells with this threat, which must be a four or better. */
Point position_find(const Position *position, Side side, Threat threat);
/* Where the side to move can answer the other's open three: by a block, or by a four. */
void position_defences(const Position *position, PointSet *defences);

static inline int point_row(Point point)
{
    return point / STRIDE;
}

static inline int point_col(Point point)
{
    return point % STRIDE;
}

static inline const Shape *position_shape(const Position *position, Point point, Side side)
{
    return &position->patterns.shapes[position->codes[point][side]];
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
