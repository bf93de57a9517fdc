/* The reflections and rotations that map a position's stones onto themselves. */
#ifndef INAROW_COMMON_RULES_SYMMETRY_H
#define INAROW_COMMON_RULES_SYMMETRY_H

#include "common/rules/rules.h"

enum { SYMMETRIES = 8 };

/* The spot, turned about the origin in one of the SYMMETRIES ways. The first changes nothing. */
Spot symmetry_turn(Spot spot, int way);
/* Whether one of them, about any point or axis, maps the one cell to the other. `marks` has a Side
 * for each cell, and must hold a stone. */
bool symmetry_links(const Rules *rules, const uint8_t *marks, Cell from, Cell to);

/* Whether two boards have the same stones, perhaps mirrored or turned. */
bool symmetry_same_stones(const Rules *rules, const uint8_t *marks, const Rules *other_rules,
                          const uint8_t *other_marks);

#endif
