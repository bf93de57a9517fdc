/* Plain mode at the board: waiting for a game, playing it, or watching it. */
#ifndef INAROW_CLIENT_PLAIN_TABLE_H
#define INAROW_CLIENT_PLAIN_TABLE_H

#include "client/plain/console.h"

/* Whether the player is in a game that has not ended, or on the way into one. */
bool table_is_occupied(const Console *console);
/* Returns when the game is over or has been left. */
void table_play(Console *console);
/* Runs `say`, `draw` and the other commands of a game. False if the line is none of them. */
bool table_command(Console *console, const char *line);

#endif
