/* Adds a tournament's fixtures, as its system pairs the entrants. */
#ifndef INAROW_SERVER_CORE_TOURNAMENTS_FIXTURES_H
#define INAROW_SERVER_CORE_TOURNAMENTS_FIXTURES_H

#include "server/core/tournaments/tournament.h"

/* Settles the number of rounds and, in a round robin, adds the first fixtures. */
void fixtures_begin(Hub *hub, Tournament *tournament);
/* Adds a round robin's next fixtures, as many as suit one commit. True once it has them all. */
bool fixtures_fill_round_robin(Hub *hub, Tournament *tournament);
void fixtures_add_swiss_round(Hub *hub, Tournament *tournament);
/* For those of the entrants who are free. */
void fixtures_add_for_arena(Hub *hub, Tournament *tournament,
                            bool (*is_free)(const Hub *, const Tournament *, const Entrant *));
/* An arena adds a pairing's games one at a time, so that one which is broken off uses up no more.
 * This adds the game after that one, if there is to be one. */
void fixtures_continue_in_arena(Hub *hub, Tournament *tournament, int finished);
/* An entrant of an arena never takes more games than it leaves to the others. */
bool fixtures_has_share(const Tournament *tournament, const Entrant *entrant);
/* The entrants that it can have within its bounds. */
int fixtures_capacity(const Tournament *tournament);
/* The position that the fixture's game begins with. */
Board *fixtures_setup(const Tournament *tournament, const Fixture *fixture);

#endif
