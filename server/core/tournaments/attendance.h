/* Takes an entrant out of the pairings when it keeps failing to play. */
#ifndef INAROW_SERVER_CORE_TOURNAMENTS_ATTENDANCE_H
#define INAROW_SERVER_CORE_TOURNAMENTS_ATTENDANCE_H

#include "server/core/tournaments/tournament.h"

/* For each of the two entrants of a game that has just ended. */
void attendance_note(Hub *hub, Entrant *entrant, const Game *game, Side seat);
/* The game was lost by one who was away or stuck, and never moved. */
bool attendance_is_no_show(const Game *game);

#endif
