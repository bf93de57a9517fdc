/* Which game a peer is in. A seat outlives its connection; these tie and untie the two. */
#ifndef INAROW_SERVER_CORE_GAMES_SEATING_H
#define INAROW_SERVER_CORE_GAMES_SEATING_H

#include "server/core/accounts/accounts.h"
#include "server/core/games/game.h"

/* The peer must be in no game. With SIDE_NONE it watches. No one is told. */
void seating_attach(Peer *peer, Game *game, Side side);
/* No one is told. */
void seating_detach(Hub *hub, Peer *peer);
/* Gives an empty seat the peer's name or account. */
void seating_name(Hub *hub, const Peer *peer, Game *game, Side side);
/* Gives an empty seat to the peer, with a new token. */
void seating_take(Hub *hub, Peer *peer, Game *game, Side side, const Claim *claim);

/* On purpose: a wait is cancelled, and a running game is resigned. A correspondence game keeps the
 * seat. */
void seating_leave(Hub *hub, Peer *peer);
/* Ends the connection once what it is owed has been sent. A running game or an invitation keeps
 * the seat. */
void seating_close(Hub *hub, Peer *peer);
/* The same, after a `bye`. The sentence is already in the peer's language. */
void seating_dismiss(Hub *hub, Peer *peer, ByeReason reason, const char *sentence);

/* Every connection of the account but `except`, which may be NULL. */
void seating_dismiss_account(Hub *hub, Account *account, const Peer *except, ByeReason reason,
                             const char *english);
/* Ends a game that still waits; or all of those from and to an account. */
void seating_call_off(Hub *hub, Game *game, ChallengeEnd reason);
void seating_call_off_all(Hub *hub, const Account *account);

#endif
