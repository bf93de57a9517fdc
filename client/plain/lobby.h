/* The list of games in plain mode, from which one can be joined, watched or replayed. */
#ifndef INAROW_CLIENT_PLAIN_LOBBY_H
#define INAROW_CLIENT_PLAIN_LOBBY_H

#include "client/plain/console.h"
#include "client/views/game_lists.h"

void lobby_browse(Console *console, GameListKind list_kind, const char *room);

#endif
