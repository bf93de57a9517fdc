#include "tests/train/openings.h"

enum { STONES_MIN = 3, STONES_MAX = 7, SPREAD = 3, LEVEL_WITHIN = 200, GLANCE_NODES = 60 };

static Board *scatter(const Rules *rules, Rng *rng)
{
    Board *board = board_new(rules);
    const int stones = STONES_MIN + rng_below(rng, STONES_MAX - STONES_MIN + 1);
    const int row = 2 + rng_below(rng, rules->rows - 2) - SPREAD;
    const int col = 2 + rng_below(rng, rules->cols - 2) - SPREAD;

    while (board->ply < stones) {
        const int down = rng_below(rng, 2 * SPREAD + 1);
        const Cell cell = rules_cell(rules, row + down, col + rng_below(rng, 2 * SPREAD + 1));
        if (board_can_play(board, cell))
            board_play(board, cell);
    }
    return board;
}

Board *openings_make(Engine *engine, const Rules *rules, const Effort *effort, Rng *rng)
{
    const Effort glance = {GLANCE_NODES, .untrained = effort->untrained};

    for (;;) {
        g_autoptr(Board) board = scatter(rules, rng);
        if (ABS(hard_think(engine, board, &glance, rng).score) < 2 * LEVEL_WITHIN &&
            ABS(hard_think(engine, board, effort, rng).score) < LEVEL_WITHIN)
            return g_steal_pointer(&board);
    }
}
