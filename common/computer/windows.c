#include "common/computer/windows.h"

#include <string.h>

typedef enum { SEEN_EMPTY, SEEN_OWN, SEEN_OTHER, SEEN_EDGE } Seen;

enum { OVERHANGS = WINDOW_REACH + 1 };

static int count_fillings(int overhangs)
{
    static const int fillings[WINDOW_CELLS] = {19683, 6561, 2187, 729, 243, 81, 27, 9, 3};

    return fillings[overhangs / OVERHANGS + overhangs % OVERHANGS];
}

static uint8_t overhang(const Rules *rules, Point point, Step step, int sign)
{
    const int down = sign * step.rows;
    const int right = sign * step.cols;
    const int rows = down == 0  ? WINDOW_REACH
                     : down > 0 ? rules->rows - 1 - point_row(point)
                                : point_row(point);
    const int cols = right == 0  ? WINDOW_REACH
                     : right > 0 ? rules->cols - 1 - point_col(point)
                                 : point_col(point);

    return (uint8_t)MAX(WINDOW_REACH - MIN(rows, cols), 0);
}

void windows_clear(Windows *windows, const Rules *rules)
{
    WindowId firsts[OVERHANGS * OVERHANGS] = {0};

    for (int i = 1; i < OVERHANGS * OVERHANGS; i++)
        firsts[i] = (WindowId)(firsts[i - 1] + count_fillings(i - 1));
    for (Cell cell = 0; cell < rules_cell_count(rules); cell++) {
        const Point point = point_of(rules, cell);

        for (int direction = 0; direction < DIRECTIONS; direction++) {
            const uint8_t behind = overhang(rules, point, DIRECTION_STEPS[direction], -1);
            const uint8_t ahead = overhang(rules, point, DIRECTION_STEPS[direction], 1);
            const WindowId first = firsts[behind * OVERHANGS + ahead];

            windows->at[point][direction] = (CellWindow){{first, first}, behind, ahead};
        }
    }
}

/* False if it holds no stone. */
static bool read_window(int id, Seen cells[WINDOW_CELLS])
{
    int overhangs = 0;

    while (id >= count_fillings(overhangs))
        id -= count_fillings(overhangs++);
    const bool has_stone = id > 0;
    for (int i = 0; i < WINDOW_CELLS; i++) {
        const bool inside = i >= overhangs / OVERHANGS && i < WINDOW_CELLS - overhangs % OVERHANGS;

        cells[i] = inside ? (Seen)(id % 3) : SEEN_EDGE;
        id /= inside ? 3 : 1;
    }
    return has_stone;
}

static Pattern pattern_for(const Seen cells[WINDOW_CELLS], Seen owner)
{
    uint64_t own = 0;
    uint64_t usable = 0;

    for (int i = 0; i < WINDOW_CELLS; i++) {
        own |= (uint64_t)(cells[i] == owner) << i;
        usable |= (uint64_t)(cells[i] == owner || cells[i] == SEEN_EMPTY) << i;
    }
    return patterns_classify(&(LineRule){GOMOKU_K, .reach = WINDOW_REACH}, SIDE_X, own, usable, 0);
}

WindowInputs windows_inputs(WindowId id)
{
    WindowInputs inputs = {0};
    Seen cells[WINDOW_CELLS];

    if (!read_window(id, cells))
        return inputs;
    for (int i = 0; i < WINDOW_CELLS; i++) {
        if (cells[i] == SEEN_EMPTY)
            continue;
        inputs.set[0][inputs.count] = (uint8_t)(3 * i + (int)cells[i] - 1);
        inputs.set[1][inputs.count++] = (uint8_t)(3 * (WINDOW_CELLS - 1 - i) + (int)cells[i] - 1);
    }
    for (Seen owner = SEEN_OWN; owner <= SEEN_OTHER && cells[WINDOW_REACH] == SEEN_EMPTY;
         owner++, inputs.count++)
        inputs.set[0][inputs.count] = inputs.set[1][inputs.count] =
            (uint8_t)(3 * WINDOW_CELLS + (owner - SEEN_OWN) * PATTERNS + pattern_for(cells, owner));
    return inputs;
}
