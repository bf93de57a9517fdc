/* Opens a file or a paste in the full screen, and lists its games. */
#ifndef INAROW_CLIENT_SCREEN_FILES_H
#define INAROW_CLIENT_SCREEN_FILES_H

#include "client/base/game_file.h"
#include "client/screen/frame.h"

/* True if the player plays on from one of its games. */
bool screen_file(Screen *screen, GameFile *file);
void screen_open_file(Screen *screen);

#endif
