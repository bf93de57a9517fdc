/* Invitations that are meant for one account. It is told of them on all its connections. */
#ifndef INAROW_SERVER_CORE_GAMES_CHALLENGES_H
#define INAROW_SERVER_CORE_GAMES_CHALLENGES_H

#include "server/core/accounts/accounts.h"
#include "server/core/games/game.h"

/* The account for which a waiting game keeps its seat, or NULL. */
Account *challenges_target(const Hub *hub, const Game *game);

/* Of those that wait for an account's answer. */
typedef struct {
    int all;
    int from_address; /* 0 for a trusted one */
    Game *from_account;
} Challenges;

Challenges challenges_count(const Account *target, const Peer *challenger, bool by_correspondence);

void challenges_announce(Hub *hub, const Game *game);
/* For a peer that has just logged in, or is muted no more. */
void challenges_tell(Hub *hub, Peer *peer);
/* Before the seat is taken, or the game given up. Does nothing for another game than a challenge.
 */
void challenges_end(Hub *hub, Game *game, ChallengeEnd reason);

#endif
