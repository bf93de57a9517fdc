/* What a seat may do now. The handlers refuse by these checks, and each state lists what passes
 * them. */
#ifndef INAROW_SERVER_CORE_GAMES_ACTIONS_H
#define INAROW_SERVER_CORE_GAMES_ACTIONS_H

#include "server/core/games/game.h"

typedef struct {
    ErrorCode code;
    const char *sentence; /* in English; NULL if the action is allowed */
} Denial;

/* The game must have started. A request's own fields and the limits on rates are not looked at. */
Denial actions_check(const Game *game, Side side, Action action);
ActionSet actions_allowed(const Game *game, Side side);
/* Whether a request of this kind accepts the other seat's offer. */
bool actions_accepts(const Game *game, Side side, OfferKind kind);
/* The ply to which this seat's `takeback` leads, or -1. */
int actions_takeback_ply(const Game *game, Side side);

#endif
