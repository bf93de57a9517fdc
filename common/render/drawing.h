/* A board in plain characters, with numbered rows and columns. */
#ifndef INAROW_COMMON_RENDER_DRAWING_H
#define INAROW_COMMON_RENDER_DRAWING_H

#include "common/render/text_writer.h"

void drawing_board(const TextWriter *writer, const Rules *rules, const uint8_t *marks, Cell last);

#endif
