#include "common/computer/solver.h"

#include <string.h>

enum { MEMO_BITS = 18, SYMMETRIES_MAX = 8, LINES_A_CELL_MAX = 12, BEYOND = SOLVER_CELLS_MAX + 2 };

/* A set of cells, one bit each. */
typedef uint32_t Cells;

typedef struct {
    Cells inside;
    Cells ends; /* in `exact`, the cells that would make it too long */
} Window;

/* A score is 0 for a draw, and for a win 1 more than the cells that stay empty. */
typedef struct {
    uint32_t position;
    uint16_t rules; /* so that games with different rules can share the memory */
    int8_t min;
    int8_t max;
} Memo;

struct Solver {
    Rules rules;
    Cells all;
    int symmetries;
    uint16_t mirrored[SYMMETRIES_MAX][2][256];
    int window_counts[SOLVER_CELLS_MAX];
    Window windows[SOLVER_CELLS_MAX][LINES_A_CELL_MAX];
    Memo memos[1 << MEMO_BITS];
};

Solver *solver_new(void)
{
    return g_new0(Solver, 1);
}

static Cells cell_at(const Rules *rules, Cell from, Step step, int distance)
{
    const Cell cell = rules_cell(rules, rules_row(rules, from) + distance * step.rows,
                                 rules_col(rules, from) + distance * step.cols);

    return cell == CELL_NONE ? 0 : 1U << cell;
}

static void add_window(Solver *solver, Cell first, Step step)
{
    const Rules *rules = &solver->rules;
    Window window = {0};

    if (!cell_at(rules, first, step, rules->k - 1))
        return;
    for (int i = 0; i < rules->k; i++)
        window.inside |= cell_at(rules, first, step, i);
    if (rules_variant(rules)->exact_length[SIDE_O])
        window.ends = cell_at(rules, first, step, -1) | cell_at(rules, first, step, rules->k);
    for (int cell = 0; cell < SOLVER_CELLS_MAX; cell++)
        if (window.inside >> cell & 1)
            solver->windows[cell][solver->window_counts[cell]++] = window;
}

static void add_images(Solver *solver, Cell cell)
{
    const Rules *rules = &solver->rules;

    for (int way = 0; way < solver->symmetries; way++) {
        const int row = way & 1 ? rules->rows + 1 - rules_row(rules, cell) : rules_row(rules, cell);
        const int col = way & 2 ? rules->cols + 1 - rules_col(rules, cell) : rules_col(rules, cell);
        const Cells image = 1U << rules_cell(rules, way & 4 ? col : row, way & 4 ? row : col);

        for (int byte = 0; byte < 256; byte++)
            if (byte >> cell % 8 & 1)
                solver->mirrored[way][cell / 8][byte] |= (uint16_t)image;
    }
}

static void learn_rules(Solver *solver, const Rules *rules)
{
    memset(solver, 0, offsetof(Solver, memos));
    solver->rules = *rules;
    solver->all = (1U << rules_cell_count(rules)) - 1;
    solver->symmetries = rules->rows == rules->cols ? SYMMETRIES_MAX : SYMMETRIES_MAX / 2;
    for (Cell cell = 0; cell < rules_cell_count(rules); cell++) {
        add_images(solver, cell);
        for (int direction = 0; direction < DIRECTIONS; direction++)
            add_window(solver, cell, DIRECTION_STEPS[direction]);
    }
}

/* Those of the empty cells on which the owner of `stones` would make a line. */
static Cells completions(const Solver *solver, Cells stones, Cells empty)
{
    Cells found = 0;

    for (; empty; empty &= empty - 1) {
        const int cell = __builtin_ctz(empty);
        for (int i = 0; i < solver->window_counts[cell]; i++) {
            const Window *window = &solver->windows[cell][i];
            if ((window->inside & ~stones) == 1U << cell && !(window->ends & stones))
                found |= 1U << cell;
        }
    }
    return found;
}

static Memo *find_memo(Solver *solver, Cells mine, Cells theirs, Memo *key)
{
    const Rules *rules = &solver->rules;

    *key = (Memo){
        UINT32_MAX,
        (uint16_t)(rules->rows << 12 | rules->cols << 8 | rules->k << 4 | (int)rules->variant),
        -BEYOND, BEYOND};
    for (int way = 0; way < solver->symmetries; way++) {
        const uint16_t *low = solver->mirrored[way][0];
        const uint16_t *high = solver->mirrored[way][1];
        const uint32_t image = (uint32_t)(low[mine & 0xff] | high[mine >> 8]) << 16 |
                               low[theirs & 0xff] | high[theirs >> 8];
        key->position = MIN(key->position, image);
    }
    Memo *memo =
        &solver
             ->memos[((uint64_t)key->position << 16 | key->rules) * UINT64_C(0x9e3779b97f4a7c15) >>
                     (64 - MEMO_BITS)];
    if (memo->position == key->position && memo->rules == key->rules)
        *key = *memo;
    return memo;
}

/* The moves worth trying. If there is no need to try any, they come with the score. */
static Cells sensible_moves(const Solver *solver, Cells mine, Cells theirs, int *score)
{
    const Cells empty = solver->all & ~(mine | theirs);
    const Cells lines = completions(solver, mine, empty);
    const bool misere = rules_variant(&solver->rules)->line_loses;

    *score = 0;
    if (misere ? lines == empty : lines != 0) {
        *score = misere ? -__builtin_popcount(empty) : __builtin_popcount(empty);
        return lines;
    }
    if (misere)
        return empty & ~lines;
    const Cells blocks = completions(solver, theirs, empty);
    return blocks ? blocks : empty;
}

static int solve(Solver *solver, Cells mine, Cells theirs, int alpha, int beta)
{
    int best = 0;
    Cells moves = sensible_moves(solver, mine, theirs, &best);
    Memo known;

    if (best != 0 || !moves)
        return best;
    Memo *memo = find_memo(solver, mine, theirs, &known);
    if (known.min >= beta || known.min == known.max)
        return known.min;
    if (known.max <= alpha)
        return known.max;
    for (best = -BEYOND; moves && best < beta; moves &= moves - 1) {
        const int score = -solve(solver, theirs, mine | (moves & -moves), -beta, -MAX(alpha, best));
        best = MAX(best, score);
    }
    if (best > alpha)
        known.min = (int8_t)best;
    if (best < beta)
        known.max = (int8_t)best;
    *memo = known;
    return best;
}

static Cell take_random(Cells *cells, Rng *rng)
{
    Cells rest = *cells;

    for (int skip = rng_below(rng, __builtin_popcount(rest)); skip > 0; skip--)
        rest &= rest - 1;
    *cells &= ~(rest & -rest);
    return (Cell)__builtin_ctz(rest);
}

Cell solver_move(Solver *solver, const Board *board, Rng *rng, int *score)
{
    Cells stones[2] = {0};
    int decided = 0;
    int best = -BEYOND;

    if (!rules_equal(&solver->rules, &board->rules))
        learn_rules(solver, &board->rules);
    for (Cell cell = 0; cell < rules_cell_count(&board->rules); cell++)
        if (board->marks[cell] != SIDE_NONE)
            stones[board->marks[cell] != board_next_stone(board)] |= 1U << cell;
    Cells moves = sensible_moves(solver, stones[0], stones[1], &decided);
    Cell choice = take_random(&moves, rng);
    for (Cell cell = choice; !decided; cell = take_random(&moves, rng)) {
        const int value = -solve(solver, stones[1], stones[0] | 1U << cell, -BEYOND, -best);
        if (value > best) {
            best = value;
            choice = cell;
        }
        if (!moves)
            break;
    }
    *score = decided ? decided : best;
    return choice;
}
