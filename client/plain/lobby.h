/* The list of games in plain mode, from which one can be joined or watched. */
#ifndef INAROW_CLIENT_PLAIN_LOBBY_H
#define INAROW_CLIENT_PLAIN_LOBBY_H

#include "client/plain/console.h"

void lobby_browse(Console *console, const char *room);

#endif
