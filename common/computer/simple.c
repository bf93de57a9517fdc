#include "common/computer/simple.h"

#include <limits.h>
#include <stdlib.h>

enum { WORTH_WIN = 1000000, WORTH_BLOCK = 100000, WORTH_NOISE = 12 };

Cell simple_random_move(const Board *board, Rng *rng)
{
    Cell legal[CELLS_MAX];
    int count = 0;

    for (Cell cell = 0; cell < rules_cell_count(&board->rules); cell++)
        if (board_can_play(board, cell))
            legal[count++] = cell;
    g_assert(count > 0);
    return legal[rng_below(rng, count)];
}

/* How much the cell touches runs of stones, its own side's counting for a little more. */
static int contact(const Board *board, Cell cell, Side me)
{
    const Rules *rules = &board->rules;
    int worth = 0;

    for (int way = 0; way < 2 * DIRECTIONS; way++) {
        const Step step = DIRECTION_STEPS[way / 2];
        Side owner = SIDE_NONE;
        int run = 0;

        for (;; run++) {
            const int distance = way % 2 ? run + 1 : -run - 1;
            const Cell next = rules_cell(rules, rules_row(rules, cell) + distance * step.rows,
                                         rules_col(rules, cell) + distance * step.cols);
            if (next == CELL_NONE || board->marks[next] == SIDE_NONE ||
                (run > 0 && board->marks[next] != owner))
                break;
            owner = board->marks[next];
        }
        worth += run * run * (owner == me ? 8 : 6);
    }
    return worth;
}

static int distance_from_centre(const Rules *rules, Cell cell)
{
    return (abs(2 * rules_row(rules, cell) - rules->rows - 1) +
            abs(2 * rules_col(rules, cell) - rules->cols - 1)) /
           2;
}

static int worth_of(const Board *board, Cell cell)
{
    const Side me = board_next_stone(board);
    const int touching = contact(board, cell, me);

    if (rules_variant(&board->rules)->line_loses)
        return board_makes_line(board, cell, me) ? -WORTH_WIN : -touching;
    if (touching == 0)
        return -WORTH_NOISE - 4 * distance_from_centre(&board->rules, cell);
    if (board_makes_line(board, cell, me))
        return WORTH_WIN;
    return board_makes_line(board, cell, side_other(me)) ? WORTH_BLOCK : touching;
}

Cell simple_easy_move(const Board *board, Rng *rng)
{
    Cell best = CELL_NONE;
    int best_worth = INT_MIN;

    for (Cell cell = 0; cell < rules_cell_count(&board->rules); cell++) {
        if (!board_can_play(board, cell))
            continue;
        /* The noise is finer than the worths, so that no cell is favoured in a tie. */
        const int worth = worth_of(board, cell) * 1024 + rng_below(rng, WORTH_NOISE * 1024);
        if (worth > best_worth) {
            best = cell;
            best_worth = worth;
        }
    }
    return best;
}
