/* What the computer says of a move or a position, in a review, an analysis or a puzzle. */
#ifndef INAROW_COMMON_RULES_JUDGEMENT_H
#define INAROW_COMMON_RULES_JUDGEMENT_H

#include "common/rules/geometry.h"

#include <stdbool.h>

typedef enum { VERDICT_MISTAKE, VERDICT_MISSED_WIN, VERDICT_LOSING, VERDICT_NONE } MoveVerdict;

/* What a forced win is made of: fours alone, or open threes too. */
typedef enum { WIN_BY_FOURS, WIN_BY_THREES } WinKind;

/* A forced win, as players name it. */
typedef enum {
    TACTIC_LINE, /* the next stone completes one */
    TACTIC_OPEN_THREE,
    TACTIC_DOUBLE_FOUR,
    TACTIC_FOUR_THREE,
    TACTIC_DOUBLE_THREE,
    TACTIC_FORBIDDEN, /* the only block is a foul */
    TACTIC_FOURS,
    TACTIC_FORCED_WIN,
    TACTIC_NONE
} Tactic;

enum {
    VARIATION_MAX = 96,
    ANALYSIS_LINES_MAX = 5,
    DIFFICULTY_MAX = 5,
    SKILL_MAX = 2 * DIFFICULTY_MAX,
    PUZZLES_COUNT = 1000
};

/* Moves that could be played from a position. */
typedef struct {
    int length;
    Cell moves[VARIATION_MAX];
} Variation;

typedef struct {
    int chance; /* that x wins after it, from 0 to 100, with a draw as half */
    Cell best;
    MoveVerdict verdict;
    Tactic overlooked; /* the win that the move has missed, or has given the opponent */
    Variation line;    /* from the position before the move; empty without a verdict */
} Judgement;

/* One first move of an analysis, with what would follow. */
typedef struct {
    Variation variation;
    int chance;  /* as in a Judgement */
    Side winner; /* SIDE_NONE unless a win is proved */
    int plies;   /* until the winner's line stands */
} AnalysisLine;

/* The best moves of a position, best first for the side to move. */
typedef struct {
    int count;
    int depth;  /* in moves; it tells which of two analyses has seen more */
    bool final; /* more time would change nothing */
    AnalysisLine lines[ANALYSIS_LINES_MAX];
} BestLines;

/* The side to move can force a line within so many moves of its own, the last included. */
typedef struct {
    WinKind kind;
    int moves;
} Goal;

#endif
