/* Taking a seat with a claim, and getting it back. */
#ifndef INAROW_SERVER_CORE_REQUESTS_SEATS_H
#define INAROW_SERVER_CORE_REQUESTS_SEATS_H

#include "server/base/token.h"
#include "server/core/requests/call.h"

/* A random one or, with a nonce, one that the same request gets again. `terms` is all of the
 * request but its nonce. */
Claim seats_claim(const Call *call, const char *terms, const char *more_terms);
/* A token is not enough for the seat of an account. */
bool seats_need_account(Call *call, Serial account);
/* It fails as a handler does, or else replies. The token may be empty. */
bool seats_return(Call *call, Game *game, Side side, const Token *token);
/* Its two halves: the conditions, and then what cannot fail. */
bool seats_need_return(Call *call, Game *game, Side side);
void seats_take_back(Call *call, Game *game, Side side, const Token *token);
/* Closes the connection whose place another takes. */
void seats_replace(Hub *hub, Peer *holder);
/* A session that is being restored gives way to one who has come since. True if it has. */
bool seats_yield(Call *call, const Peer *holder);

/* SIDE_NONE if it is neither's. */
Side seats_find(const Game *game, const Token *token);
/* Fails as a handler does. */
bool seats_return_by_token(Call *call, Game *game, const Token *token);

#endif
