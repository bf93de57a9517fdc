/* What games cost in stored bytes, and who can afford more. The sizes are estimates, from above. */
#ifndef INAROW_SERVER_CORE_GAMES_STORAGE_SHARE_H
#define INAROW_SERVER_CORE_GAMES_STORAGE_SHARE_H

#include "server/core/games/game.h"

enum { BYTES_A_GAME = 500, BYTES_AN_EVENT = 18, BYTES_A_ROW = 100 };

/* The disk has little more room than the live games need to finish. */
bool storage_is_short(const Hub *hub);
/* How long until the address may start a game again; 0 if it may now. */
Millis storage_wait(const Hub *hub, const Origin *origin);
/* Shares the cost among the players who are connected. */
void storage_charge(const Hub *hub, const Game *game, int64_t bytes);

#endif
