#include "common/computer/tactic.h"

/* The cells on which the side that has just moved could complete a line. */
static int find_fives(const Board *board, Cell fives[CELLS_MAX])
{
    const Side attacker = side_other(board_next_stone(board));
    int count = 0;

    for (Cell cell = 0; cell < rules_cell_count(&board->rules); cell++)
        if (board->marks[cell] == SIDE_NONE && board_makes_line(board, cell, attacker))
            fives[count++] = cell;
    return count;
}

/* Whether they are the two ends of four stones in a row. */
static bool flank_a_four(const Rules *rules, Cell a, Cell b)
{
    const int rows = ABS(rules_row(rules, a) - rules_row(rules, b));
    const int cols = ABS(rules_col(rules, a) - rules_col(rules, b));

    return MAX(rows, cols) == GOMOKU_K && (rows == 0 || cols == 0 || rows == cols);
}

Tactic tactic_of(const Board *board, const AnalysisLine *win)
{
    g_autoptr(Board) played = board_copy(board);
    Cell fives[CELLS_MAX];
    bool by_fours = true;
    int count = 0;

    if (rules_variant(&board->rules)->line_loses || win->variation.length != win->plies)
        return TACTIC_FORCED_WIN;
    if (win->plies == 1 || board->rules.k != GOMOKU_K)
        return win->plies == 1 ? TACTIC_LINE : TACTIC_FORCED_WIN;
    for (int ply = 0; ply < win->plies - 2; ply++) {
        board_play(played, win->variation.moves[ply]);
        count = ply % 2 == 0 ? find_fives(played, fives) : count;
        by_fours &= count > 0;
    }
    if (count == 1 && board_foul(played, fives[0]) != FOUL_NONE)
        return TACTIC_FORBIDDEN;
    if (win->plies == 3)
        return count == 2 && flank_a_four(&board->rules, fives[0], fives[1]) ? TACTIC_OPEN_THREE
                                                                             : TACTIC_DOUBLE_FOUR;
    if (win->plies == 5 && count == 2 && flank_a_four(&board->rules, fives[0], fives[1]))
        return by_fours ? TACTIC_FOUR_THREE : TACTIC_DOUBLE_THREE;
    return by_fours ? TACTIC_FOURS : TACTIC_FORCED_WIN;
}
