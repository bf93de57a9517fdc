/* Draws a board as large as it fits, and scrolls one that does not. */
#ifndef INAROW_CLIENT_SCREEN_GRID_H
#define INAROW_CLIENT_SCREEN_GRID_H

#include "client/screen/frame.h"

typedef struct {
    int row;
    int col;
    int rows;
    int cols;
} Area;

/* How the board was last drawn. */
typedef struct {
    Area area;
    int cell_rows; /* a cell's size on the screen, with its lines */
    int cell_cols;
    bool ruled;
    int mark_width;
    const int16_t *numbers; /* for each cell, to be shown in place of its stone; or NULL */
    Area shown;             /* in cells, from 0 */
} Grid;

/* Keeps `focus` in view, and draws the cursor there if asked to. Returns the column after the
 * board. */
int grid_draw(Grid *grid, Area area, const TextWriter *writer, const State *state, Cell focus,
              bool with_cursor);
/* CELL_NONE if the click missed the board. */
Cell grid_cell_at(const Grid *grid, const Rules *rules, Input click);

#endif
