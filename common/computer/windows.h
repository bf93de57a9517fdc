/* What the network sees of a board: for each cell and direction, the nine cells centred on it, as
 * one number. A window reads as own and other stones, so each side has its own. */
#ifndef INAROW_COMMON_COMPUTER_WINDOWS_H
#define INAROW_COMMON_COMPUTER_WINDOWS_H

#include "common/computer/position.h"

enum {
    WINDOW_REACH = GOMOKU_K - 1,
    WINDOW_CELLS = 2 * WINDOW_REACH + 1,
    WINDOWS = 43923, /* every filling of a window, with every overhang past the board's edges */
    WINDOW_INPUTS = 3 * WINDOW_CELLS + 2 * PATTERNS,
    WINDOW_INPUTS_SET_MAX = WINDOW_CELLS + 2,
};

typedef uint16_t WindowId;

typedef struct {
    _Alignas(8) WindowId ids[2]; /* by side */
    uint8_t behind;              /* the cells that hang over the edge, like the next */
    uint8_t ahead;
} CellWindow;

typedef struct {
    CellWindow at[POINTS][DIRECTIONS];
} Windows;

/* The network's inputs that a window sets, read forwards and backwards. */
typedef struct {
    int count; /* 0 for a window without a stone */
    uint8_t set[2][WINDOW_INPUTS_SET_MAX];
} WindowInputs;

/* To an empty board. */
void windows_clear(Windows *windows, const Rules *rules);
WindowInputs windows_inputs(WindowId id);

/* The window of the cell that lies `distance` ahead of a new stone. */
static inline CellWindow windows_with_stone(CellWindow window, int distance, Side side)
{
    static const uint16_t powers[WINDOW_CELLS] = {1, 3, 9, 27, 81, 243, 729, 2187, 6561};
    const int step = powers[WINDOW_REACH - distance - window.behind];

    window.ids[SIDE_X] = (WindowId)(window.ids[SIDE_X] + (step << side));
    window.ids[SIDE_O] = (WindowId)(window.ids[SIDE_O] + (2 * step >> side));
    return window;
}

#endif
