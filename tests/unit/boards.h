#ifndef INAROW_TESTS_UNIT_BOARDS_H
#define INAROW_TESTS_UNIT_BOARDS_H

#include <string.h>

#include "common/protocol/notation.h"
#include "common/rules/board.h"

/* A new board of 15x15, after moves such as "h8 i9". */
static inline Board *board_after(Variant variant, const char *moves)
{
    Board *board = board_new(&(Rules){GOMOKU_SIZE, GOMOKU_SIZE, GOMOKU_K, .variant = variant});

    for (Spot spot; (moves = notation_read(moves + strspn(moves, " "), GOMOKU_SIZE, &spot));)
        board_play(board, rules_cell(&board->rules, spot.row, spot.col));
    return board;
}

#endif
