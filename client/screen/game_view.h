/* The full screen at the board: waiting for a game, playing it, or watching it. */
#ifndef INAROW_CLIENT_SCREEN_GAME_VIEW_H
#define INAROW_CLIENT_SCREEN_GAME_VIEW_H

#include "client/screen/frame.h"

/* Returns when the player has left the game, or the program. */
void screen_game_view(Screen *screen);

#endif
