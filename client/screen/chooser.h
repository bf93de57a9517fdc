/* A list in which one row is chosen, by arrows or by the mouse. It scrolls where it has to. */
#ifndef INAROW_CLIENT_SCREEN_CHOOSER_H
#define INAROW_CLIENT_SCREEN_CHOOSER_H

#include "client/screen/frame.h"

enum { CHOOSER_TEXT_COL = 3 };

typedef struct {
    int chosen;
    int count; /* these three are as it was last drawn */
    int top_row;
    int first_shown;
} Chooser;

void chooser_draw(Chooser *chooser, int top_row, const char *const *rows, int count);
/* Takes a command. True if it picks the chosen row. */
bool chooser_take(Chooser *chooser, Input input);

#endif
