/* A position and the moves that led to it. Its memory is in proportion to its rules. */
#ifndef INAROW_COMMON_RULES_BOARD_H
#define INAROW_COMMON_RULES_BOARD_H

#include <glib.h>

#include "common/rules/rules.h"

typedef enum { BOARD_OPEN, BOARD_LINE, BOARD_FULL } BoardOutcome;

typedef struct {
    Rules rules;
    int ply;
    BoardOutcome outcome;
    uint8_t *marks; /* a Side for each cell */
    Cell moves[];
} Board;

typedef struct {
    int length;
    Cell cells[BOARD_SIZE_MAX];
} Line;

Board *board_new(const Rules *rules);
Board *board_copy(const Board *board);
void board_free(Board *board);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Board, board_free)

bool board_can_play(const Board *board, Cell cell);
/* The move must be one that board_can_play() allows. */
void board_play(Board *board, Cell cell);
void board_undo(Board *board);

/* Whether a mark of `side` on `cell` is, or would be, part of a line that ends the game. */
bool board_makes_line(const Board *board, Cell cell, Side side);
/* The line that the last move made; of length 0 if it made none. */
Line board_line(const Board *board);
Side board_winner(const Board *board);

static inline Side board_next_stone(const Board *board)
{
    return stone_at_ply(board->ply);
}

/* The seat that must act. */
static inline Side board_turn(const Board *board)
{
    return board_next_stone(board);
}

static inline Cell board_last(const Board *board)
{
    return (Cell)(board->ply > 0 ? board->moves[board->ply - 1] : CELL_NONE);
}

#endif
