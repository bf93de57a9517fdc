/* The small form that a correspondence game has while it sleeps. */
#ifndef INAROW_SERVER_BASE_FOLDING_H
#define INAROW_SERVER_BASE_FOLDING_H

#include "server/base/stored_game.h"

/* Packs the log, and frees all that the log can give back. */
void stored_game_fold(StoredGame *stored);
void stored_game_unfold(StoredGame *stored);

#endif
