/* What the searches on larger boards share: the position, the budget, the transposition table and
 * lists of moves. */
#ifndef INAROW_COMMON_COMPUTER_THOUGHT_H
#define INAROW_COMMON_COMPUTER_THOUGHT_H

#include "common/computer/hard.h"
#include "common/computer/position.h"

/* A win scores SCORE_WIN less the moves to it from the real board. */
enum {
    SCORE_WIN = 30000,
    SCORE_DECIDED = SCORE_WIN - 2 * HEIGHT_MOST,
    SCORE_GUESS_MOST = 20000,
    TABLE_BITS = 19
};

typedef enum { BOUND_NONE, BOUND_UPPER, BOUND_LOWER, BOUND_EXACT } Bound;

typedef struct {
    uint32_t check;
    int16_t score;
    int16_t move;
    int8_t depth;
    uint8_t bound;
    uint8_t age;
} Entry;

typedef struct {
    int16_t point;
    int16_t urge;
} Move;

typedef struct {
    int count;
    Move moves[CELLS_MOST];
} MoveList;

typedef struct {
    Effort effort;
    int64_t nodes;
    int64_t nodes_most; /* for the present stage */
    bool stopped;       /* the stage's scores mean nothing from here on */
    bool out_of_time;
    uint8_t age;
    Rng *rng;
    int16_t history[2][POINTS];
    MoveList lists[HEIGHT_MOST + 1];
    Position position;
    Entry table[1 << TABLE_BITS];
} Thought;

/* To be freed with g_free(). */
Thought *thought_new(void);
void thought_begin(Thought *thought, const Board *board, const Effort *effort, Rng *rng);
/* Starts a stage that may use this many more nodes, or with 0 all that is left. */
void thought_allow(Thought *thought, int64_t nodes);
/* Plays the move, and counts it against the budget. */
void thought_play(Thought *thought, Point point);

/* `salt` keeps different kinds of search apart. The bound is BOUND_NONE if nothing is known. */
Entry thought_recall(const Thought *thought, uint64_t salt);
void thought_remember(Thought *thought, uint64_t salt, Entry entry);

/* The list for the present height: those of the cells on which the side to move makes at least
 * that threat. `first`, if among them, is the most urgent. */
MoveList *thought_list(Thought *thought, const PointSet *cells, Threat least, Point first);
/* Moves the most urgent of the moves from `index` on to that place, and returns it. */
Point thought_pick(MoveList *list, int index);
/* Varies the order among moves that are about as urgent. */
void thought_shuffle(Thought *thought, MoveList *list);

#endif
