/* The full screen at the board: waiting for a game, playing it, or watching it. */
#ifndef INAROW_CLIENT_SCREEN_TABLE_H
#define INAROW_CLIENT_SCREEN_TABLE_H

#include "client/screen/frame.h"

/* Returns when the player has left the game, or the program. */
void screen_table(Screen *screen);

#endif
