/* A position and the moves that led to it. Its memory is in proportion to its rules. */
#ifndef INAROW_COMMON_RULES_BOARD_H
#define INAROW_COMMON_RULES_BOARD_H

#include <glib.h>

#include "common/rules/opening.h"
#include "common/rules/rules.h"

typedef enum { BOARD_OPEN, BOARD_LINE, BOARD_FULL } BoardOutcome;

typedef struct {
    Rules rules;
    int ply;
    int16_t fixed_ply; /* the stones of a setup or an opening, which cannot be taken back */
    BoardOutcome outcome;
    Side first; /* the colour of the first move */
    const OpeningStep *step;
    bool swapped;      /* the opening has given each player the other's colour */
    bool trusts_moves; /* they have been judged before, so board_can_play() looks for no foul */
    uint8_t *marks;    /* a Side for each cell */
    Cell moves[];
} Board;

typedef struct {
    int length;
    Cell cells[BOARD_SIZE_MAX];
} Line;

Board *board_new(const Rules *rules);
/* Without the rules' opening, so that a list of moves can be played on it as it is. */
Board *board_new_free(const Rules *rules);
Board *board_copy(const Board *board);
void board_free(Board *board);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Board, board_free)

/* Why the next stone must not go on this empty cell. */
Foul board_foul(const Board *board, Cell cell);
/* Fills in all such cells, and returns their number. */
int board_forbidden(const Board *board, Cell cells[CELLS_MAX]);
bool board_can_play(const Board *board, Cell cell);
/* The move must be one that board_can_play() allows. */
void board_play(Board *board, Cell cell);
void board_undo(Board *board);
Due board_due(const Board *board);
/* It must be one that is due. */
void board_choose(Board *board, Take take);
/* The ply just before this side's last move, or -1 if that cannot be taken back. */
int board_takeback_ply(const Board *board, Side side);

/* Whether a mark of `side` on `cell` is, or would be, part of a line that ends the game. */
bool board_makes_line(const Board *board, Cell cell, Side side);
/* The line that the last move made; of length 0 if it made none. */
Line board_line(const Board *board);
Side board_winner(const Board *board);

static inline Side board_stone_at(const Board *board, int ply)
{
    return stone_after(board->first, ply);
}

static inline Side board_next_stone(const Board *board)
{
    return board_stone_at(board, board->ply);
}

/* Each player has their colour for good, and places its stones. */
static inline bool board_is_free(const Board *board)
{
    return board->step->kind == STEP_FREE;
}

/* The seat that must act. */
static inline Side board_turn(const Board *board)
{
    return board_is_free(board) ? board_next_stone(board) : board->step->actor;
}

static inline Cell board_last(const Board *board)
{
    return (Cell)(board->ply > 0 ? board->moves[board->ply - 1] : CELL_NONE);
}

/* The moves that were set up. Those of an opening are fixed too, but were played. */
static inline int board_setup_length(const Board *board)
{
    return board->rules.opening == OPENING_FREE ? board->fixed_ply : 0;
}

#endif
