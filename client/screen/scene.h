/* The picture of a game: players, clocks, board, chat, and a line on how things stand. */
#ifndef INAROW_CLIENT_SCREEN_SCENE_H
#define INAROW_CLIENT_SCREEN_SCENE_H

#include "client/screen/grid.h"

typedef struct {
    Grid grid;
    Cell focus; /* it is kept in view */
    bool with_cursor;
    bool talking;
    const Record *record; /* in a replay, its moves stand in place of the chat */
    const char *panel;    /* on the analysis board, this text does */
} Scene;

/* All but the foot of the screen. False if the terminal is too small. */
bool scene_draw(Screen *screen, const Model *model, Scene *scene);
/* When a clock or a countdown in it will next show another second. */
Millis scene_next_change(const Model *model);

#endif
