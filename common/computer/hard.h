/* The strongest computer player. An engine belongs to one thread, and its memory is bounded. */
#ifndef INAROW_COMMON_COMPUTER_HARD_H
#define INAROW_COMMON_COMPUTER_HARD_H

#include "common/base/rng.h"
#include "common/computer/effort.h"
#include "common/computer/score.h"
#include "common/rules/board.h"
#include "common/rules/judgement.h"

typedef struct Engine Engine;

Engine *hard_new(void);
/* One that does without vector code, as on an older processor. It makes the same moves. */
Engine *hard_new_portable(void);
void hard_free(Engine *engine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Engine, hard_free)

typedef struct {
    Cell move;
    int score;     /* for the colour of the next stone */
    bool by_fours; /* the move begins a win by fours; known only on a large board, and with nodes
                      for fours */
    int64_t nodes_on_fours;
    int depth;
} Verdict;

/* The game must still be open. */
Verdict hard_think(Engine *engine, const Board *board, const Effort *effort, Rng *rng);

/* Straight after hard_think(): the moves that it expects, from its own on. */
void hard_variation(Engine *engine, const Board *board, Cell move, Variation *variation);

/* For another kind of search with the engine's memory. */
struct SearchState *hard_search_state(Engine *engine);

#endif
