#include "common/computer/puzzles.h"

#include <string.h>

int puzzle_number(int difficulty, uint64_t index)
{
    return (int)(index % (PUZZLES_COUNT / DIFFICULTY_MAX)) * DIFFICULTY_MAX + difficulty;
}

int puzzle_of_the_day(int64_t days_since_1970)
{
    enum { EASIEST = 2, DIFFICULTIES = 3 };

    return puzzle_number(EASIEST + (int)(days_since_1970 % DIFFICULTIES),
                         (uint64_t)days_since_1970);
}

static Cell cell_of(const char *letters)
{
    return (Cell)((letters[1] - 'a') * GOMOKU_SIZE + letters[0] - 'a');
}

Board *puzzle_board(const Puzzle *puzzle)
{
    Board *board =
        board_new(&(Rules){GOMOKU_SIZE, GOMOKU_SIZE, GOMOKU_K, .variant = puzzle->variant});

    for (const char *move = puzzle->moves; *move; move += 2)
        board_play(board, cell_of(move));
    return board;
}

Variation puzzle_solution(const Puzzle *puzzle)
{
    Variation solution = {0};

    for (const char *move = puzzle->solution; *move; move += 2)
        solution.moves[solution.length++] = cell_of(move);
    return solution;
}

int puzzle_moves_left(const Puzzle *puzzle, const Board *board)
{
    return puzzle->goal.moves - (board->ply - (int)strlen(puzzle->moves) / 2 + 1) / 2;
}
