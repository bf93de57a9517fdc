#include "tests/unit/puzzle_checker.h"

typedef struct {
    int count;
    Cell cells[CELLS_MAX];
} Cells;

static Cell cell_from(const Board *board, Cell cell, int direction, int distance)
{
    const Spot spot = rules_spot(&board->rules, cell);

    return rules_cell(&board->rules, spot.row + distance * DIRECTION_STEPS[direction].rows,
                      spot.col + distance * DIRECTION_STEPS[direction].cols);
}

/* Whether a stone on this empty cell would be the fourth in a window that the other has not
 * entered. */
static bool makes_four(const Board *board, Cell cell, Side side)
{
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        for (int distance = 1 - GOMOKU_K, free = 0, stones = 0; distance < GOMOKU_K; distance++) {
            const Cell next = cell_from(board, cell, direction, distance);
            const bool is_usable = next != CELL_NONE && board->marks[next] != side_other(side);

            free = is_usable ? free + 1 : 0;
            stones = is_usable ? stones << 1 | (board->marks[next] == side) : 0;
            if (free >= GOMOKU_K &&
                __builtin_popcount(stones & ((1 << GOMOKU_K) - 1)) >= GOMOKU_K - 2)
                return true;
        }
    }
    return false;
}

/* Where a five can be completed in line with this stone. */
static void find_fives(const Board *board, Cell stone, Cells *fives)
{
    fives->count = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        for (int distance = 1 - GOMOKU_K; distance < GOMOKU_K; distance++) {
            const Cell cell = cell_from(board, stone, direction, distance);

            if (cell != CELL_NONE && board->marks[cell] == SIDE_NONE &&
                board_makes_line(board, cell, board->marks[stone]))
                fives->cells[fives->count++] = cell;
        }
    }
}

static bool can_make_five(const Board *board)
{
    for (Cell cell = 0; cell < rules_cell_count(&board->rules); cell++)
        if (board->marks[cell] == SIDE_NONE &&
            board_makes_line(board, cell, board_next_stone(board)))
            return true;
    return false;
}

/* The defender has just moved. Whether the attacker makes two fives possible with this one stone.
 */
static bool opens_four(Board *board, Cell key)
{
    Cells fives = {0};

    if (!board_can_play(board, key))
        return false;
    board_play(board, key);
    find_fives(board, key, &fives);
    board_undo(board);
    return fives.count > 1;
}

static bool beats_every_defence(Board *board, int moves, Adviser *adviser)
{
    const Side defender = board_next_stone(board);
    Cell key = CELL_NONE; /* it has beaten an earlier defence at once */
    Cells fives;
    bool wins = !can_make_five(board);

    find_fives(board, board_last(board), &fives);
    for (Cell cell = 0; wins && cell < rules_cell_count(&board->rules); cell++) {
        if ((fives.count > 0 && (fives.count > 1 || cell != fives.cells[0])) ||
            !board_can_play(board, cell))
            continue;
        const bool is_four = makes_four(board, cell, defender);
        board_play(board, cell);
        if (is_four || moves < 2 || !opens_four(board, key)) {
            const Cell advice = adviser(board, moves);

            key = (Cell)(opens_four(board, advice) ? advice : key);
            wins = checker_wins(board, advice, moves, adviser);
        }
        board_undo(board);
    }
    return wins;
}

bool checker_wins(Board *board, Cell move, int moves, Adviser *adviser)
{
    if (!board_can_play(board, move))
        return false;
    board_play(board, move);
    const bool wins = board->outcome == BOARD_LINE ||
                      (moves > 1 && beats_every_defence(board, moves - 1, adviser));
    board_undo(board);
    return wins;
}

static bool four_wins(Board *board, int moves)
{
    Cells fives;

    find_fives(board, board_last(board), &fives);
    if (board->outcome == BOARD_LINE || fives.count == 0 || moves == 0 || can_make_five(board))
        return board->outcome == BOARD_LINE;
    if (fives.count > 1 || !board_can_play(board, fives.cells[0]))
        return true;
    board_play(board, fives.cells[0]);
    const bool wins = checker_count_wins_by_fours(board, moves) > 0;
    board_undo(board);
    return wins;
}

int checker_count_wins_by_fours(Board *board, int moves)
{
    int count = 0;

    for (Cell cell = 0; moves > 1 && cell < rules_cell_count(&board->rules); cell++) {
        if (board->marks[cell] != SIDE_NONE || !makes_four(board, cell, board_next_stone(board)) ||
            !board_can_play(board, cell))
            continue;
        board_play(board, cell);
        count += four_wins(board, moves - 1);
        board_undo(board);
    }
    return count;
}
