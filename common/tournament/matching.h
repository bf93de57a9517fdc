/* A largest matching in a graph, by Edmonds's blossoms. */
#ifndef INAROW_COMMON_TOURNAMENT_MATCHING_H
#define INAROW_COMMON_TOURNAMENT_MATCHING_H

#include <stdint.h>

enum { UNMATCHED = -1 };

/* Grows the matching in `mates`, and changes as little of it as it easily can. `barred` is a square
 * table, in which 0 is an edge. Returns the number of vertices that stay unmatched. */
int matching_complete(const uint8_t *barred, int count, int *mates);

#endif
