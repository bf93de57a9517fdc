/* A game's entry into the server, and what happens to it unasked: a deadline, or a search that
 * ends. */
#ifndef INAROW_SERVER_CORE_GAMES_LIFETIME_H
#define INAROW_SERVER_CORE_GAMES_LIFETIME_H

#include "server/core/games/game.h"

/* A new game takes its place in the lobby. */
void lifetime_open(Hub *hub, Game *game);

/* So does a live one from the store, which is taken over. */
void lifetime_restore(Hub *hub, const StoredGame *stored);

/* Does what is due, if anything is, and sets the deadline anew. */
void lifetime_check(Hub *hub, Game *game);

/* A result that no one waits for any more is dropped. */
void lifetime_take_search_result(Hub *hub, const JobResult *result);

#endif
