/* Invitations that are meant for one account. It is told of them on all its connections. */
#ifndef INAROW_SERVER_CORE_GAME_CHALLENGES_H
#define INAROW_SERVER_CORE_GAME_CHALLENGES_H

#include "server/core/game/game.h"
#include "server/core/people/accounts.h"

/* The account for which a waiting game keeps its seat, or NULL. */
Account *challenges_target(const Hub *hub, const Game *game);
/* The number that wait for its answer. Sets *from_host if one of them is that host's. */
int challenges_count(const Account *target, Serial host, Game **from_host);

void challenges_announce(Hub *hub, const Game *game);
/* For a peer that has just logged in. */
void challenges_tell(Hub *hub, Peer *peer);
/* Before the seat is taken, or the game given up. Does nothing for another game than a challenge.
 */
void challenges_end(Hub *hub, Game *game, ChallengeEnd reason);

#endif
