/* The picture of a game: players, clocks, board, chat, and a line on how things stand. */
#ifndef INAROW_CLIENT_SCREEN_SCENE_H
#define INAROW_CLIENT_SCREEN_SCENE_H

#include "client/screen/grid.h"

/* All but the foot of the screen. False if the terminal is too small. */
bool scene_draw(Screen *screen, const Model *model, Grid *grid, Cell focus, bool with_cursor);
/* When a clock or a countdown in it will next show another second. */
Millis scene_next_change(const Model *model);

#endif
