#include "common/rules/board.h"
#include "common/rules/symmetry.h"

#include <string.h>

typedef struct {
    Cell first;
    int stride;
    int length;
} Run;

static Board *make_board(const Rules *rules, bool any_pass)
{
    const size_t cells = (size_t)rules_cell_count(rules);
    const size_t plies = cells + (any_pass || rules_opening(rules)->passes_from ? PASSES_MAX : 0);
    Board *board = g_malloc(sizeof *board + plies * sizeof(Cell) + cells);

    *board = (Board){.rules = *rules,
                     .step = rules_opening(rules)->steps,
                     .any_pass = any_pass,
                     .marks = (uint8_t *)(board->moves + plies)};
    memset(board->marks, SIDE_NONE, cells);
    return board;
}

Board *board_new(const Rules *rules)
{
    return make_board(rules, false);
}

Board *board_new_free(const Rules *rules)
{
    Board *board = make_board(rules, true);

    board->step = OPENING_RULES[OPENING_FREE].steps;
    return board;
}

Board *board_fold(Board *board)
{
    Board *folded = g_memdup2(board, sizeof *board);

    folded->marks = NULL;
    board_free(board);
    return folded;
}

Board *board_copy(const Board *board)
{
    Board *copy = make_board(&board->rules, board->any_pass);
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

void board_give_stone(Board *board, Cell cell, Side side)
{
    g_assert(board->ply == 0 && board->marks[cell] == SIDE_NONE);
    board->marks[cell] = (uint8_t)side;
    board->stones++;
    board->has_position = true;
}

void board_give_turn(Board *board, Side turn)
{
    board->first = turn;
    board->has_position = true;
}

Board *board_start(const Board *board)
{
    if (board->rules.opening != OPENING_FREE)
        return board_new(&board->rules);
    Board *start = board_copy(board);
    while (start->ply > board_setup_length(board))
        board_undo(start);
    return start;
}

bool board_equal(const Board *a, const Board *b)
{
    return a->ply == b->ply && a->first == b->first &&
           memcmp(a->moves, b->moves, (size_t)a->ply * sizeof(Cell)) == 0 &&
           memcmp(a->marks, b->marks, (size_t)rules_cell_count(&a->rules)) == 0;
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

/* Whether the other side's stone stands so many steps from the cell. The edge is none. */
static bool is_blocked(const Board *board, Cell cell, Side side, Step step, int distance)
{
    const Spot spot = rules_spot(&board->rules, cell);
    const Cell end =
        rules_cell(&board->rules, spot.row + distance * step.rows, spot.col + distance * step.cols);

    return end != CELL_NONE && board->marks[end] == side_other(side);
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

        if (length == rules->k && rules_variant(rules)->needs_open_end &&
            is_blocked(board, cell, side, step, -before - 1) &&
            is_blocked(board, cell, side, step, length - before))
            continue;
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

Cell board_twin(const Board *board, Cell cell)
{
    const Proposals *proposed = &board->proposed;

    for (int i = 0; board->step->kind == STEP_PROPOSE && i < proposed->count; i++)
        if (cell != proposed->cells[i] &&
            symmetry_links(&board->rules, board->marks, cell, proposed->cells[i]))
            return proposed->cells[i];
    return CELL_NONE;
}

int board_forbidden(const Board *board, Cell cells[CELLS_MAX])
{
    int count = 0;

    for (Cell cell = 0; has_fouls(board) && cell < rules_cell_count(&board->rules); cell++)
        if (board->marks[cell] == SIDE_NONE &&
            (board_foul(board, cell) != FOUL_NONE || board_twin(board, cell) != CELL_NONE))
            cells[count++] = cell;
    return count;
}

static bool can_pass(const Board *board)
{
    const int from = rules_opening(&board->rules)->passes_from;

    return (board->any_pass ? board->ply > 0 : from > 0 && board->stones >= from) &&
           board_is_free(board) && board->ply - board->stones < PASSES_MAX;
}

static bool step_allows(const Board *board, Cell cell)
{
    const Due due = board_due(board);

    return rules_due_allows(&board->rules, &due, cell) && board_twin(board, cell) == CELL_NONE;
}

bool board_can_play(const Board *board, Cell cell)
{
    if (board->outcome != BOARD_OPEN || cell < 0 || cell >= rules_cell_count(&board->rules))
        return board->outcome == BOARD_OPEN && cell == CELL_PASS && can_pass(board);
    return board->marks[cell] == SIDE_NONE && (board_is_free(board) || step_allows(board, cell)) &&
           (board->trusts_moves || board_foul(board, cell) == FOUL_NONE);
}

static bool has_move(const Board *board)
{
    for (Cell cell = 0; cell < rules_cell_count(&board->rules); cell++)
        if (board->marks[cell] == SIDE_NONE && board_foul(board, cell) == FOUL_NONE)
            return true;
    return false;
}

bool board_is_playable(const Board *board)
{
    for (Cell cell = 0; cell < rules_cell_count(&board->rules); cell++)
        if (board->marks[cell] != SIDE_NONE && board_makes_line(board, cell, board->marks[cell]))
            return false;
    return has_move(board);
}

static void propose(Board *board, Cell cell)
{
    board->proposed.cells[board->proposed.count++] = cell;
    if (board_due(board).left == 0)
        board->step++;
}

static BoardOutcome judge_move(const Board *board, Cell cell)
{
    if (cell == CELL_PASS && board->moves[board->ply - 2] == CELL_PASS)
        return BOARD_PASSED;
    if (cell != CELL_PASS && board_makes_line(board, cell, board->marks[cell]))
        return BOARD_LINE;
    return board->stones == rules_cell_count(&board->rules) ||
                   (has_fouls(board) && !has_move(board))
               ? BOARD_FULL
               : BOARD_OPEN;
}

void board_play(Board *board, Cell cell)
{
    g_assert(board_can_play(board, cell));
    if (board->step->kind == STEP_PROPOSE) {
        propose(board, cell);
        return;
    }
    if (cell != CELL_PASS) {
        board->marks[cell] = (uint8_t)board_next_stone(board);
        board->stones++;
    }
    board->moves[board->ply++] = cell;
    board->outcome = judge_move(board, cell);
    if (board_is_free(board))
        return;
    board->fixed_ply = (int16_t)board->ply;
    if (board->stones == board->step->stones)
        board->step++;
}

void board_undo(Board *board)
{
    g_assert(board->ply > 0);
    if (board_last(board) != CELL_NONE) {
        board->marks[board_last(board)] = SIDE_NONE;
        board->stones--;
    }
    board->ply--;
    board->outcome = BOARD_OPEN;
}

Due board_due(const Board *board)
{
    const OpeningStep *step = board->step;
    Due due = {.kind = step->kind, .zone = step->zone};

    for (const OpeningStep *own = step; own->kind == STEP_PLACE && own->actor == step->actor; own++)
        due.left = own->stones - board->stones;
    if (step->kind == STEP_CHOOSE)
        due.choices = 1U << TAKE_X | 1U << TAKE_O | (step->other_step ? 1U << step->other : 0);
    if (!step_takes_cell(step->kind))
        due.count = step->kind == STEP_DECLARE ? step->count : board->declared;
    if (step->kind == STEP_PROPOSE)
        due.left = (step->count ? step->count : board->declared) - board->proposed.count;
    if (step->kind == STEP_PROPOSE || step->kind == STEP_PICK)
        due.proposed = board->proposed;
    return due;
}

void board_choose(Board *board, Take take)
{
    const OpeningStep *step = board->step;
    const bool is_colour = take <= TAKE_O;

    g_assert(due_offers(board_due(board), take));
    board->swapped ^= is_colour && (Side)take != step->actor;
    board->step = is_colour ? step + 1 : rules_opening(&board->rules)->steps + step->other_step;
}

void board_declare(Board *board, int count)
{
    board->declared = (uint8_t)count;
    board->step++;
}

bool board_enter_step(Board *board, const Due *due)
{
    const OpeningRules *opening = rules_opening(&board->rules);
    const bool places = due->kind == STEP_PLACE || due->kind == STEP_PICK;

    for (const OpeningStep *step = opening->steps; step < opening->steps + opening->step_count;
         step++) {
        if (step->kind != due->kind ||
            (places ? step->stones <= board->stones : step->stones != board->stones))
            continue;
        const int declared =
            due->kind == STEP_PROPOSE ? due->proposed.count + due->left : due->count;
        board->step = step;
        board->proposed = due->proposed;
        board->declared = (uint8_t)MIN(declared, PROPOSALS_MAX);
        return true;
    }
    return false;
}

bool board_is_settled(const Board *board)
{
    const OpeningStep *step = board->step;

    while (step->kind != STEP_FREE && step->kind != STEP_CHOOSE)
        step++;
    return step->kind == STEP_FREE;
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
