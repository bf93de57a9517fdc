/* Who meets whom in a round robin, a Swiss and an arena. These functions are pure. Each fills in
 * pairs of indices, and returns their number. */
#ifndef INAROW_COMMON_TOURNAMENT_SYSTEMS_H
#define INAROW_COMMON_TOURNAMENT_SYSTEMS_H

#include <stdbool.h>

#include "common/protocol/bounds.h"
#include "common/tournament/fixture.h"

typedef struct {
    int x;
    int o; /* or BYE */
} Pairing;

/* With everyone meeting everyone once. */
static inline int systems_rounds(int count)
{
    return count - 1 + count % 2;
}

/* With 0 asked for, enough to find a winner. Too many for the field are cut down. */
int swiss_rounds(int count, int asked);

/* Rounds count from 0. One who sits out is left out. */
int round_robin_pair(int count, int round, Pairing *pairings);

/* The contenders come best first, and `met` is a square table of them. If this round can do
 * without, it repeats no pairing and no bye; next, gives no bye to one who is absent or has had a
 * free point; and next, gives no one a third round with one colour. In a small field it also keeps
 * the rounds after it free of repeats. */
int swiss_pair(const Contender *contenders, int count, const uint8_t *met, int rounds_after,
               Pairing *pairings);
/* The contenders come by seed. The upper half meets the lower. */
int swiss_pair_first(const Contender *contenders, int count, Pairing *pairings);

/* The contenders are those who are free, best first. Two meet twice running only if `anyone_else`,
 * who would be free later, is false. */
int arena_pair(const Contender *contenders, int count, bool anyone_else, Pairing *pairings);

/* 1 if it must not be x again, -1 if it must not be o again, and otherwise 0. */
static inline int systems_worn_colour(const Contender *contender)
{
    return (contender->streak >= 2) - (contender->streak <= -2);
}

/* The seat x goes to whoever needs it most, by their last rounds and then by all. */
static inline Pairing systems_seat(const Contender *contenders, int a, int b)
{
    const Contender *first = &contenders[a];
    const Contender *second = &contenders[b];
    const int worn = systems_worn_colour(first) - systems_worn_colour(second);
    const int lead = worn != 0                         ? worn
                     : first->colour != second->colour ? first->colour - second->colour
                                                       : first->streak - second->streak;

    return lead <= 0 ? (Pairing){a, b} : (Pairing){b, a};
}

#endif
