/* The requests by which an entrant comes to a tournament, comes back, and goes. */
#ifndef INAROW_SERVER_CORE_REQUESTS_ENTRIES_H
#define INAROW_SERVER_CORE_REQUESTS_ENTRIES_H

#include "server/core/requests/call.h"

/* Each fails as a handler does, or else replies: for an entrant's token, and for an account with a
 * seat in a tournament's running game. */
bool entries_resume(Call *call, const Token *token);
bool entries_resume_seat(Call *call, Game *game, Side side);

#endif
