#include "common/rules/board.h"

#include <string.h>

typedef struct {
    Cell first;
    int stride;
    int length;
} Run;

Board *board_new(const Rules *rules)
{
    const size_t cells = (size_t)rules_cell_count(rules);
    Board *board = g_malloc(sizeof *board + cells * (sizeof(Cell) + sizeof(uint8_t)));

    *board = (Board){.rules = *rules,
                     .step = rules_opening(rules)->steps,
                     .marks = (uint8_t *)(board->moves + cells)};
    memset(board->marks, SIDE_NONE, cells);
    return board;
}

Board *board_new_free(const Rules *rules)
{
    Board *board = board_new(rules);

    board->step = OPENING_RULES[OPENING_FREE].steps;
    return board;
}

Board *board_copy(const Board *board)
{
    Board *copy = board_new(&board->rules);
    uint8_t *marks = copy->marks;

    *copy = *board;
    copy->marks = marks;
    memcpy(copy->moves, board->moves, (size_t)board->ply * sizeof(Cell));
    memcpy(copy->marks, board->marks, (size_t)rules_cell_count(&board->rules));
    return copy;
}

void board_free(Board *board)
{
    g_free(board);
}

static int count_from(const Board *board, Cell cell, Side side, Step step)
{
    int row = rules_row(&board->rules, cell);
    int col = rules_col(&board->rules, cell);

    for (int count = 0;; count++) {
        row += step.rows;
        col += step.cols;
        const Cell next = rules_cell(&board->rules, row, col);
        if (next == CELL_NONE || board->marks[next] != side)
            return count;
    }
}

/* The first run through the cell that counts as a line, or one of length 0. */
static Run find_run(const Board *board, Cell cell, Side side)
{
    const Rules *rules = &board->rules;

    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const Step step = DIRECTION_STEPS[direction];
        const int before = count_from(board, cell, side, (Step){-step.rows, -step.cols});
        const int length = before + 1 + count_from(board, cell, side, step);
        const int stride = step.rows * rules->cols + step.cols;

        if (length == rules->k || (length > rules->k && !rules_variant(rules)->exact_length[side]))
            return (Run){(Cell)(cell - before * stride), stride, length};
    }
    return (Run){0};
}

bool board_makes_line(const Board *board, Cell cell, Side side)
{
    return find_run(board, cell, side).length > 0;
}

static bool has_fouls(const Board *board)
{
    return rules_variant(&board->rules)->foul && board_next_stone(board) == SIDE_X;
}

Foul board_foul(const Board *board, Cell cell)
{
    const Rules *rules = &board->rules;

    return has_fouls(board)
               ? rules_variant(rules)->foul(board->marks, rules->rows, rules->cols, cell)
               : FOUL_NONE;
}

int board_forbidden(const Board *board, Cell cells[CELLS_MAX])
{
    int count = 0;

    for (Cell cell = 0; has_fouls(board) && cell < rules_cell_count(&board->rules); cell++)
        if (board->marks[cell] == SIDE_NONE && board_foul(board, cell) != FOUL_NONE)
            cells[count++] = cell;
    return count;
}

bool board_can_play(const Board *board, Cell cell)
{
    return board->outcome == BOARD_OPEN && cell >= 0 && cell < rules_cell_count(&board->rules) &&
           board->marks[cell] == SIDE_NONE && board->step->kind != STEP_CHOOSE &&
           (board->trusts_moves || board_foul(board, cell) == FOUL_NONE);
}

static bool has_move(const Board *board)
{
    for (Cell cell = 0; cell < rules_cell_count(&board->rules); cell++)
        if (board->marks[cell] == SIDE_NONE && board_foul(board, cell) == FOUL_NONE)
            return true;
    return false;
}

void board_play(Board *board, Cell cell)
{
    const Side side = board_next_stone(board);

    g_assert(board_can_play(board, cell));
    board->marks[cell] = (uint8_t)side;
    board->moves[board->ply++] = cell;
    if (board_makes_line(board, cell, side))
        board->outcome = BOARD_LINE;
    else if (board->ply == rules_cell_count(&board->rules) ||
             (has_fouls(board) && !has_move(board)))
        board->outcome = BOARD_FULL;
    if (board->step->kind == STEP_PLACE && board->ply == board->step->until_ply)
        board->step++;
}

void board_undo(Board *board)
{
    g_assert(board->ply > 0);
    board->marks[board->moves[--board->ply]] = SIDE_NONE;
    board->outcome = BOARD_OPEN;
}

Due board_due(const Board *board)
{
    const OpeningStep *step = board->step;
    Due due = {.kind = step->kind};

    if (step->kind == STEP_PLACE)
        due.left = step->until_ply - board->ply;
    if (step->kind == STEP_CHOOSE)
        due.choices = 1U << TAKE_X | 1U << TAKE_O | (step->other_step ? 1U << step->other : 0);
    return due;
}

void board_choose(Board *board, Take take)
{
    const OpeningStep *step = board->step;
    const bool is_colour = take <= TAKE_O;

    g_assert(due_offers(board_due(board), take));
    board->swapped ^= is_colour && (Side)take != step->actor;
    board->step = is_colour ? step + 1 : rules_opening(&board->rules)->steps + step->other_step;
    board->fixed_ply = (int16_t)board->ply;
}

int board_takeback_ply(const Board *board, Side side)
{
    const int ply = board->ply - (side == board_next_stone(board) ? 2 : 1);

    return board_is_free(board) && ply >= board->fixed_ply ? ply : -1;
}

Line board_line(const Board *board)
{
    Line line = {0};

    if (board->outcome != BOARD_LINE)
        return line;
    const Run run = find_run(board, board_last(board), board->marks[board_last(board)]);
    for (; line.length < run.length; line.length++)
        line.cells[line.length] = (Cell)(run.first + line.length * run.stride);
    return line;
}

Side board_winner(const Board *board)
{
    if (board->outcome != BOARD_LINE)
        return SIDE_NONE;
    const Side next = board_next_stone(board);
    return rules_variant(&board->rules)->line_loses ? next : side_other(next);
}
