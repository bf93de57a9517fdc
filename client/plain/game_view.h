/* Plain mode at the board: waiting for a game, playing it, or watching it. */
#ifndef INAROW_CLIENT_PLAIN_GAME_VIEW_H
#define INAROW_CLIENT_PLAIN_GAME_VIEW_H

#include "client/plain/console.h"

/* Whether the player is in a game that has not ended, or on the way into one. */
bool game_view_is_occupied(const Console *console);
/* Returns when the game is over or has been left. */
void game_view_play(Console *console);
/* Runs `say`, `draw` and the other commands of a game. False if the line is none of them. */
bool game_view_command(Console *console, const char *line);

#endif
