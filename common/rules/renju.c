#include "common/rules/renju.h"

#include <stdbool.h>
#include <string.h>

enum {
    REACH = GOMOKU_K,
    CENTRE = 1 << REACH,
    /* Whether a three is real depends on whether its next stone is forbidden, and so on. Past this
     * many such questions about one cell, a further stone counts as allowed. */
    QUESTIONS_MAX = 500,
};

/* The cells along one direction, as bits, with the new stone at CENTRE. */
typedef struct {
    unsigned own;
    unsigned empty;
} Window;

typedef struct {
    const uint8_t *marks;
    int rows;
    int cols;
    int questions;
    uint8_t *trial; /* a copy of the marks, made when the first stone is tried */
} Judge;

enum { VERDICT_FIVE = FOUL_DOUBLE_THREE + 1 };

static Window window_at(const Judge *judge, int row, int col, Step step)
{
    Window window = {CENTRE, 0};

    for (int way = -1; way <= 1; way += 2) {
        for (int distance = way; distance * way <= REACH; distance += way) {
            const int r = row + distance * step.rows;
            const int c = col + distance * step.cols;

            if (r < 0 || r >= judge->rows || c < 0 || c >= judge->cols ||
                judge->marks[r * judge->cols + c] == SIDE_O)
                break;
            if (judge->marks[r * judge->cols + c] == SIDE_X)
                window.own |= 1U << (REACH + distance);
            else
                window.empty |= 1U << (REACH + distance);
        }
    }
    return window;
}

/* The unbroken stones through the centre. */
static unsigned run_of(unsigned own)
{
    unsigned run = CENTRE;

    for (unsigned wider; (wider = (run | run << 1 | run >> 1) & own) != run;)
        run = wider;
    return run;
}

static int run_length(unsigned own)
{
    return __builtin_popcount(run_of(own));
}

static unsigned ends_of(unsigned run)
{
    return (run << 1 | run >> 1) & ~run;
}

/* The ways to exactly five. Only an empty end of the run through the centre can lead there. */
static int count_completions(Window window)
{
    int count = 0;

    for (unsigned ends = ends_of(run_of(window.own)) & window.empty; ends; ends &= ends - 1)
        count += run_length(window.own | (ends & -ends)) == GOMOKU_K;
    return count;
}

static bool is_straight_four(Window window)
{
    return run_length(window.own) == GOMOKU_K - 1 && count_completions(window) == 2;
}

/* The cells in which one more stone makes a straight four. */
static unsigned find_extensions(Window window)
{
    unsigned found = 0;

    for (unsigned ends = ends_of(run_of(window.own)) & window.empty; ends; ends &= ends - 1) {
        const unsigned end = ends & -ends;
        if (is_straight_four((Window){window.own | end, window.empty & ~end}))
            found |= end;
    }
    return found;
}

static int judge_stone(Judge *judge, int row, int col);

static bool is_real_three(Judge *judge, int row, int col, Step step, unsigned extensions)
{
    for (; extensions; extensions &= extensions - 1) {
        const int distance = __builtin_ctz(extensions) - REACH;
        if (++judge->questions > QUESTIONS_MAX ||
            judge_stone(judge, row + distance * step.rows, col + distance * step.cols) == FOUL_NONE)
            return true;
    }
    return false;
}

static bool has_two_real_threes(Judge *judge, int row, int col, const unsigned *extensions)
{
    int threes = 0;

    if (judge->marks != judge->trial)
        judge->marks =
            memcpy(judge->trial, judge->marks, (size_t)judge->rows * (size_t)judge->cols);
    judge->trial[row * judge->cols + col] = SIDE_X;
    for (int direction = 0; direction < DIRECTIONS && threes < 2; direction++)
        threes += is_real_three(judge, row, col, DIRECTION_STEPS[direction], extensions[direction]);
    judge->trial[row * judge->cols + col] = SIDE_NONE;
    return threes == 2;
}

/* A Foul, or VERDICT_FIVE. */
static int judge_stone(Judge *judge, int row, int col)
{
    unsigned extensions[DIRECTIONS] = {0};
    bool overline = false;
    int fours = 0;
    int threes = 0;

    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const Window window = window_at(judge, row, col, DIRECTION_STEPS[direction]);

        if (__builtin_popcount(window.own) < 3)
            continue;
        if (run_length(window.own) == GOMOKU_K)
            return VERDICT_FIVE;
        overline |= run_length(window.own) > GOMOKU_K;
        fours += is_straight_four(window) ? 1 : count_completions(window);
        extensions[direction] = find_extensions(window);
        threes += extensions[direction] != 0;
    }
    if (overline || fours > 1)
        return overline ? FOUL_OVERLINE : FOUL_DOUBLE_FOUR;
    return threes > 1 && has_two_real_threes(judge, row, col, extensions) ? FOUL_DOUBLE_THREE
                                                                          : FOUL_NONE;
}

Foul renju_foul(const uint8_t *marks, int rows, int cols, Cell cell)
{
    uint8_t trial[CELLS_MAX];
    const int verdict =
        judge_stone(&(Judge){marks, rows, cols, 0, trial}, cell / cols, cell % cols);

    return verdict == VERDICT_FIVE ? FOUL_NONE : (Foul)verdict;
}
