/* A position and the moves that led to it. Its memory is in proportion to its rules. */
#ifndef INAROW_COMMON_RULES_BOARD_H
#define INAROW_COMMON_RULES_BOARD_H

#include <glib.h>

#include "common/rules/opening.h"
#include "common/rules/rules.h"

typedef enum { BOARD_OPEN, BOARD_LINE, BOARD_FULL, BOARD_PASSED } BoardOutcome;

typedef struct {
    Rules rules;
    int ply;
    int16_t fixed_ply; /* the stones of a setup or an opening, which cannot be taken back */
    int16_t stones;    /* on the board: those of a position and of the moves */
    BoardOutcome outcome;
    Side first; /* the colour of the first move */
    const OpeningStep *step;
    bool swapped;      /* the opening has given each player the other's colour */
    bool trusts_moves; /* they have been judged before, so board_can_play() looks for no foul */
    bool any_pass;     /* as in a file, whose rules of play are not all known */
    bool has_position; /* it began with stones that are no moves, or with a turn that was given */
    uint8_t declared;  /* the number of cells to propose, or 0 */
    Proposals proposed;
    uint8_t *marks; /* a Side for each cell */
    Cell moves[];
} Board;

typedef struct {
    int length;
    Cell cells[BOARD_SIZE_MAX];
} Line;

Board *board_new(const Rules *rules);
/* Without the rules' opening, so that a list of moves can be played on it as it is, passes
 * included. */
Board *board_new_free(const Rules *rules);
Board *board_copy(const Board *board);
/* Frees its cells and moves. The result still tells the rules, the ply and who is to move. */
Board *board_fold(Board *board);
void board_free(Board *board);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Board, board_free)

/* Before any move, these two set up a position. Its stones are given on empty cells. */
void board_give_stone(Board *board, Cell cell, Side side);
void board_give_turn(Board *board, Side turn);
/* Whether a position leaves something to play: it has no finished line, and a legal move. */
bool board_is_playable(const Board *board);
/* A new board as this one began: with its position, and the moves that were set up. */
Board *board_start(const Board *board);
/* Whether both have the same position and the same moves. */
bool board_equal(const Board *a, const Board *b);

/* Why the next stone must not go on this empty cell. */
Foul board_foul(const Board *board, Cell cell);
/* While cells are proposed: the one to which a symmetry makes this cell equal, or CELL_NONE. */
Cell board_twin(const Board *board, Cell cell);
/* Fills in the empty cells that are fouls or twins, and returns their number. */
int board_forbidden(const Board *board, Cell cells[CELLS_MAX]);
/* The cell may be CELL_PASS. */
bool board_can_play(const Board *board, Cell cell);
/* The move must be one that board_can_play() allows. While cells are proposed, it adds one. */
void board_play(Board *board, Cell cell);
void board_undo(Board *board);
Due board_due(const Board *board);
/* It must be one that is due. */
void board_choose(Board *board, Take take);
/* A declaration must be due, and allow that count. */
void board_declare(Board *board, int count);
/* Takes a board of the moves so far to the step of its opening at which that is due. False if the
 * opening has no such step. */
bool board_enter_step(Board *board, const Due *due);
/* No choice is left that could give a player the other colour. */
bool board_is_settled(const Board *board);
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

static inline bool board_is_folded(const Board *board)
{
    return !board->marks;
}

/* The opening is over. */
static inline bool board_is_free(const Board *board)
{
    return board->step->kind == STEP_FREE;
}

/* The seat that must act. */
static inline Side board_turn(const Board *board)
{
    return board_is_free(board) ? board_next_stone(board) : board->step->actor;
}

/* CELL_NONE after a pass, too. */
static inline Cell board_last(const Board *board)
{
    return (Cell)(board->ply > 0 ? MAX(board->moves[board->ply - 1], CELL_NONE) : CELL_NONE);
}

/* The moves that were set up. Those of an opening are fixed too, but were played. */
static inline int board_setup_length(const Board *board)
{
    return board->rules.opening == OPENING_FREE ? board->fixed_ply : 0;
}

#endif
