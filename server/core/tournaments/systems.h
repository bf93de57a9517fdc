/* Who meets whom in a round robin, a Swiss and an arena. These functions are pure. Each fills in
 * pairs of indices, and returns their number. */
#ifndef INAROW_SERVER_CORE_TOURNAMENTS_SYSTEMS_H
#define INAROW_SERVER_CORE_TOURNAMENTS_SYSTEMS_H

#include <stdbool.h>

#include "server/core/base/stored.h"

typedef struct {
    int x;
    int o; /* or BYE */
} Pairing;

typedef struct {
    int half_points;
    int colour; /* games as x, less those as o */
    bool had_bye;
    int last_opponent; /* as an index, or BYE */
} Contender;

/* With everyone meeting everyone once. */
static inline int systems_rounds(int count)
{
    return count - 1 + count % 2;
}

/* Rounds count from 0. One who sits out is left out. */
int round_robin_pair(int count, int round, Pairing *pairings);

/* The contenders come best first, and `met` is a square table of them. No pairing and no bye is
 * repeated if this round can do without; in a small field it also keeps the rounds after it
 * possible. */
int swiss_pair(const Contender *contenders, int count, const uint8_t *met, int rounds_after,
               Pairing *pairings);

/* The contenders are those who are free, best first. Two meet twice running only if `anyone_else`,
 * who would be free later, is false. */
int arena_pair(const Contender *contenders, int count, bool anyone_else, Pairing *pairings);

/* The seat x goes to whoever has had it less. */
static inline Pairing systems_seat(const Contender *contenders, int a, int b)
{
    return contenders[a].colour <= contenders[b].colour ? (Pairing){a, b} : (Pairing){b, a};
}

#endif
