/* Opens a file or a paste in plain mode, and lists its games. */
#ifndef INAROW_CLIENT_PLAIN_FILES_H
#define INAROW_CLIENT_PLAIN_FILES_H

#include "client/base/game_file.h"
#include "client/plain/console.h"

/* True if the player plays on from one of its games. */
bool plain_file(Console *console, GameFile *file);
void plain_open_file(Console *console);

#endif
