/* Starts the games of a tournament's fixtures, and brings the entrants to them. */
#ifndef INAROW_SERVER_CORE_TOURNAMENTS_ROUNDS_H
#define INAROW_SERVER_CORE_TOURNAMENTS_ROUNDS_H

#include "server/core/tournaments/tournament.h"

/* Some of those whose entrants are both free, and whoever has become free for a game that runs.
 * Returns when it is worth trying again. */
Millis rounds_start_games(Hub *hub, Tournament *tournament);
/* The first round in which two entrants who are still in have a game to finish; 0 if there is none.
 */
int rounds_unfinished(const Tournament *tournament);
/* It is connected, rested, and has no game to play. */
bool rounds_is_free(const Hub *hub, const Tournament *tournament, const Entrant *entrant);
/* A wait, or a game against the computer, gives way to the tournament's. False for NULL. */
bool rounds_can_sit_down(const Peer *peer);
/* Tells one who cannot that its game has begun. */
void rounds_call(Hub *hub, Peer *peer);
/* The seat that the entrant has in its running game. */
Side rounds_seat_of(const Entrant *entrant);
/* The entrant who has this seat in a running game of the tournament, or NULL. */
Entrant *rounds_entrant_at(const Tournament *tournament, const Game *game, Side seat);

#endif
