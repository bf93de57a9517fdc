/* The swap2 opening. Seat x places three stones. Seat o takes a colour, or places two more, and
 * then seat x takes a colour. The stones alternate x, o, x, o, x, whoever places them. */
#ifndef INAROW_COMMON_RULES_SWAP2_H
#define INAROW_COMMON_RULES_SWAP2_H

#include <stdbool.h>

#include "common/rules/geometry.h"

typedef enum {
    SWAP2_SETTLED, /* the colours are; also where there is no opening */
    SWAP2_PLACE_THREE,
    SWAP2_FIRST_CHOICE,
    SWAP2_PLACE_TWO,
    SWAP2_LAST_CHOICE,
} Swap2Step;

/* The first two are equal to their Side. */
typedef enum { TAKE_X, TAKE_O, TAKE_MORE, TAKES } Take;

static inline bool swap2_is_choice(Swap2Step step)
{
    return step == SWAP2_FIRST_CHOICE || step == SWAP2_LAST_CHOICE;
}

/* The step must not be SWAP2_SETTLED. */
static inline Side swap2_actor(Swap2Step step)
{
    return step == SWAP2_PLACE_THREE || step == SWAP2_LAST_CHOICE ? SIDE_X : SIDE_O;
}

static inline int swap2_stones_left(Swap2Step step, int ply)
{
    return step == SWAP2_PLACE_THREE ? 3 - ply : step == SWAP2_PLACE_TWO ? 5 - ply : 0;
}

static inline bool swap2_offers(Swap2Step step, Take take)
{
    return swap2_is_choice(step) && take < (step == SWAP2_FIRST_CHOICE ? TAKES : TAKE_MORE);
}

#endif
