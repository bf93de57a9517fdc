/* The games in memory. A finished game stays only while someone is with it. A correspondence game
 * that no one is with sleeps: its board is folded, and it has no extras. */
#ifndef INAROW_SERVER_CORE_GAMES_REGISTRY_H
#define INAROW_SERVER_CORE_GAMES_REGISTRY_H

#include "server/core/games/game.h"

typedef struct Registry Registry;
typedef void GameAction(Hub *hub, Game *game);

Registry *registry_new(void);
void registry_free(Registry *registry);

/* A waiting game with two empty seats. */
Game *registry_create(Hub *hub, const Rules *rules, const TimeControl *control, const char *room);
/* Takes over what the stored game owns. */
Game *registry_adopt(Hub *hub, const StoredGame *stored);
void registry_set_status(Hub *hub, Game *game, Status status);

/* The id must be in lower case. NULL if the game is not in memory. It is woken. */
Game *registry_find(Hub *hub, const char *id);

/* The live game in the series that began with this id, or NULL. It may be asleep. */
const Game *registry_find_series(const Hub *hub, const char *id);

/* A game that came from a list may be asleep. It stays awake until the next commit at least. */
void registry_wake(Hub *hub, Game *game);
/* The live game in which a seat was taken by a `play` with this digest, or NULL. */
Game *registry_find_nonce(const Hub *hub, const Digest *nonce);
void registry_add_nonce(Hub *hub, Game *game, const Digest *nonce);
/* Counts it among the live games of the seat's account, if that has one. */
void registry_add_account(Hub *hub, Game *game, Side side);
/* The waiting and running games, in no order, as a new array. */
GPtrArray *registry_live_games(const Hub *hub);

/* The same with the finished ones that are in memory. */
GPtrArray *registry_all_games(const Hub *hub);

/* To be called whenever a game may have lost its last reason to be in memory. */
void registry_release(Hub *hub, Game *game);
/* How many games are released, and not yet freed. */
guint registry_released(const Hub *hub);
/* Frees the first so many, each after a call of `leaving`, apart from those that are unsaved. */
void registry_collect(Hub *hub, guint count, GameAction *leaving);

Game *registry_find_serial(Hub *hub, Serial serial);
/* Those that wait or run. */
int64_t registry_count_live(const Hub *hub);

#endif
