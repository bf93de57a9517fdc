/* A board in plain characters, with numbered rows and columns. */
#ifndef INAROW_COMMON_DRAWING_H
#define INAROW_COMMON_DRAWING_H

#include "common/page.h"

void drawing_board(const Page *page, const Rules *rules, const uint8_t *marks, Cell last);

#endif
