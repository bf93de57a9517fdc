/* The puzzles: positions from the computer's own games with a forced win, and one first move that
 * keeps to its length. `make puzzles` writes their table. */
#ifndef INAROW_COMMON_COMPUTER_PUZZLES_H
#define INAROW_COMMON_COMPUTER_PUZZLES_H

#include "common/rules/board.h"
#include "common/rules/judgement.h"

/* Moves are two letters each: the column and the row, from the top left. */
typedef struct {
    Variant variant;
    Goal goal;
    const char *moves; /* of the game so far */
    const char *solution;
} Puzzle;

/* They are numbered from 1, and the difficulties take turns: 1 and 6 are among the easiest. */
extern const Puzzle PUZZLES[PUZZLES_COUNT];

static inline const Puzzle *puzzle_at(int number)
{
    return &PUZZLES[number - 1];
}

static inline int puzzle_difficulty(int number)
{
    return (number - 1) % DIFFICULTY_MAX + 1;
}

/* One of that difficulty, for any index. */
int puzzle_number(int difficulty, uint64_t index);

/* The same one all day, by UTC, and never of the lowest or the highest difficulty. */
int puzzle_of_the_day(int64_t days_since_1970);

Board *puzzle_board(const Puzzle *puzzle);
Variation puzzle_solution(const Puzzle *puzzle);

/* The moves that the solver still has on a board that began as the puzzle's. */
int puzzle_moves_left(const Puzzle *puzzle, const Board *board);

#endif
