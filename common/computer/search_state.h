/* What the searches on larger boards share: the position, the budget, the transposition table and
 * lists of moves. */
#ifndef INAROW_COMMON_COMPUTER_SEARCH_STATE_H
#define INAROW_COMMON_COMPUTER_SEARCH_STATE_H

#include "common/base/rng.h"
#include "common/computer/effort.h"
#include "common/computer/network.h"
#include "common/computer/position.h"
#include "common/computer/tuning.h"

enum { TABLE_BITS = 19 };

typedef enum { BOUND_NONE, BOUND_GUESS, BOUND_UPPER, BOUND_LOWER, BOUND_EXACT } Bound;

typedef struct {
    _Alignas(16) uint32_t check;
    int16_t score;
    int16_t move;
    int16_t depth; /* in the unit of the kind of search that stored it */
    int16_t worth; /* by a look at the position alone, which is all that BOUND_GUESS knows */
    uint16_t age;
    uint8_t bound;
} Entry;

/* What a search has learned about the moves that prove good enough. */
typedef struct {
    int16_t history[2][POINTS];          /* by side: how often each did */
    int16_t answers[2][POINTS];          /* by side: the last that did after each move */
    int16_t killers[SEARCH_PLY_MAX + 1]; /* the last that did at each search_ply */
} Lessons;

typedef struct {
    int count;
    Move moves[CELLS_MAX];
} MoveList;

typedef struct SearchState {
    _Alignas(CACHE_LINE) Entry table[1 << TABLE_BITS];
    Effort effort;
    int64_t nodes;
    int64_t nodes_max; /* for the present stage */
    Rng *rng;
    Network *network; /* NULL where the patterns alone must judge */
    const Tuning *tuning;
    Position position;
    int score;        /* for the side to move, by the last whole round; 0 before one */
    int depth;        /* the whole rounds so far */
    int longest_loss; /* of the first moves that are shown to lose */
    Point longest_defence;
    MoveList lists[SEARCH_PLY_MAX + 1];
    Lessons lessons;
    uint16_t age; /* counts the searches */
    bool stopped; /* the stage's scores mean nothing from here on */
    bool out_of_time;
    bool wins_by_fours; /* by the move that was last found */
} SearchState;

/* To be freed with free(). */
SearchState *search_state_new(void);
void search_state_begin(SearchState *state, const Board *board, const Effort *effort, Rng *rng);
/* Starts a stage that may use this many more nodes, or with 0 all that is left. */
void search_allow(SearchState *state, int64_t nodes);
/* Plays the move, and counts it against the budget. */
void search_play(SearchState *state, Point point);

/* `salt` keeps different kinds of search apart. The bound is BOUND_NONE if nothing is known. */
Entry search_recall(const SearchState *state, uint64_t salt);
void search_remember(SearchState *state, uint64_t salt, Entry entry);

/* Takes the cells that the effort bars out of the set. */
void search_drop_barred(const SearchState *state, PointSet *cells);

/* The list for the present search_ply, with all of the cells and no scores. */
MoveList *search_list_cells(SearchState *state, const PointSet *cells);
/* The same with those on which the side to move makes at least that threat, scored by their
 * patterns. */
MoveList *search_list(SearchState *state, const PointSet *cells, Threat min);
/* Moves `first`, or else the best scored, to the front. */
void search_put_first(MoveList *list, Point first);
/* Moves the best scored of the moves from `index` on to that place, and returns it. */
Point search_pick(MoveList *list, int index);
/* Varies the order among moves that score about the same. */
void search_shuffle(SearchState *state, MoveList *list);

#endif
