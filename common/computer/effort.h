/* How hard the computer may think. */
#ifndef INAROW_COMMON_COMPUTER_EFFORT_H
#define INAROW_COMMON_COMPUTER_EFFORT_H

#include <stdbool.h>
#include <stdint.h>

/* When a search must end. A board of up to 16 cells is always solved, which takes milliseconds. */
typedef struct {
    int64_t nodes;                      /* 0 for no limit */
    bool (*should_stop)(void *context); /* asked every fraction of a millisecond; may be NULL */
    void *context;
    bool untrained;          /* it does without the network */
    bool forgetful;          /* it uses nothing from earlier searches */
    int64_t nodes_for_fours; /* further ones, in which it first tries every line of fours */
    /* It calls a game decided only with a proof: it judges each cell that looks like a foul, and
     * tries defences far from all stones too. */
    bool rigorous;
    const bool *barred; /* for each cell, whether the move must not go there; or NULL */
} Effort;

#endif
