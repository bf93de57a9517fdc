/* The strongest computer player. An engine belongs to one thread, and its memory is bounded. */
#ifndef INAROW_COMMON_COMPUTER_HARD_H
#define INAROW_COMMON_COMPUTER_HARD_H

#include "common/base/rng.h"
#include "common/rules/board.h"

typedef struct Engine Engine;

/* When a search must end. A board of up to 16 cells is always solved, which takes milliseconds. */
typedef struct {
    int64_t nodes;                      /* 0 for no limit */
    bool (*should_stop)(void *context); /* asked every fraction of a millisecond; may be NULL */
    void *context;
} Effort;

Engine *hard_new(void);
void hard_free(Engine *engine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Engine, hard_free)

/* The game must still be open. */
Cell hard_move(Engine *engine, const Board *board, const Effort *effort, Rng *rng);

#endif
