/* The moves that renju forbids to x: an overline, a double four, and a double three, unless the
 * same stone makes exactly five. */
#ifndef INAROW_COMMON_RULES_RENJU_H
#define INAROW_COMMON_RULES_RENJU_H

#include "common/rules/geometry.h"

typedef enum { FOUL_NONE, FOUL_OVERLINE, FOUL_DOUBLE_FOUR, FOUL_DOUBLE_THREE } Foul;

/* `marks` has a Side for each cell, and the cell must be empty. */
Foul renju_foul(const uint8_t *marks, int rows, int cols, Cell cell);

#endif
