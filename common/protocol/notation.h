/* Cells by letters, as gomoku players write them: the column's letter, with i, and then the row,
 * counted from the bottom. h8 is the centre of 15x15. */
#ifndef INAROW_COMMON_PROTOCOL_NOTATION_H
#define INAROW_COMMON_PROTOCOL_NOTATION_H

#include "common/rules/rules.h"

typedef struct {
    char text[32];
} CellName;

/* Reads one at the start of a folded text, and returns what follows it; or NULL. The spot need not
 * be on the board. */
const char *notation_read(const char *text, int rows, Spot *spot);
/* The column must be on the board. */
CellName notation_write(Spot spot, int rows);

#endif
