/* A board in plain characters, with its rows and columns named. */
#ifndef INAROW_COMMON_RENDER_DRAWING_H
#define INAROW_COMMON_RENDER_DRAWING_H

#include "common/protocol/messages/game.h"
#include "common/protocol/notation.h"
#include "common/render/text_writer.h"

#define MARK_FORBIDDEN "!"
#define MARK_ALLOWED "+"

/* What an empty cell shows: that it is forbidden, its number as a proposal, or that it is among the
 * few where the stone may go. NULL for nothing. */
const char *drawing_hint_at(const State *state, Cell cell);

/* Both count from 1 at the top left, and give what stands at the board's edge. */
int drawing_row_label(const TextWriter *writer, const Rules *rules, int row);
CellName drawing_col_label(const TextWriter *writer, int col);

void drawing_state(const TextWriter *writer, const State *state);
/* After so many moves, with each stone as its move's number. */
void drawing_numbered(const TextWriter *writer, const Record *record, int ply);

#endif
