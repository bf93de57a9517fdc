/* The list of the player's correspondence games, from which one is opened. */
#ifndef INAROW_CLIENT_VIEWS_OWN_GAMES_H
#define INAROW_CLIENT_VIEWS_OWN_GAMES_H

#include "client/views/dialogs.h"

void own_games_choose(const DialogView *dialogs);

/* The menu's entry for it, as a new string. */
char *own_games_label(const Session *session);

#endif
