/* Cells, sides and directions. */
#ifndef INAROW_COMMON_RULES_GEOMETRY_H
#define INAROW_COMMON_RULES_GEOMETRY_H

#include <stdint.h>

enum {
    BOARD_SIZE_MIN = 3,
    BOARD_SIZE_MAX = 25,
    CELLS_MAX = BOARD_SIZE_MAX * BOARD_SIZE_MAX,
    PASSES_MAX = 100,
    PLIES_MAX = CELLS_MAX + PASSES_MAX,
    GOMOKU_SIZE = 15,
    GOMOKU_K = 5,
};

/* SIDE_NONE is an empty cell, a watcher, a draw or "either seat", by context. */
typedef enum { SIDE_X, SIDE_O, SIDE_NONE } Side;

/* A cell's index, row by row from the top left. In a list of moves it may also be a pass. */
typedef int16_t Cell;
enum { CELL_NONE = -1, CELL_PASS = -2 };

typedef struct {
    int row;
    int col;
} Spot;

typedef struct {
    int rows;
    int cols;
} Step;

enum { DIRECTIONS = 4 };
static const Step DIRECTION_STEPS[DIRECTIONS] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};

#endif
