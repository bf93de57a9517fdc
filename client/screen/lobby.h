/* The list of games in the full screen, from which one can be joined, watched or replayed. */
#ifndef INAROW_CLIENT_SCREEN_LOBBY_H
#define INAROW_CLIENT_SCREEN_LOBBY_H

#include "client/screen/setup.h"
#include "client/views/game_lists.h"

/* It shows, and can change, the setup's room. A player's games need no setup. */
void screen_lobby(Screen *screen, Setup *setup, GameListKind list_kind, const char *player);

#endif
