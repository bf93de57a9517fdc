/* What a game with many watchers has yet to tell them. Each message is kept once, and they are
 * served in slices, so that no player waits for a crowd. */
#ifndef INAROW_SERVER_CORE_GAMES_FEED_H
#define INAROW_SERVER_CORE_GAMES_FEED_H

#include "common/protocol/message.h"
#include "server/core/games/game.h"

typedef struct Feed Feed;

/* To one watcher, who may have muted it or be unable to afford it. */
typedef void FeedPut(Hub *hub, Peer *watcher, const Message *message);

/* False if its watchers are few enough to be told at once. The message is a state, or a chat whose
 * speaker is `except` and pays for it. */
bool feed_add(Hub *hub, Game *game, const Message *message, const Peer *except);
/* One slice, of the games in turn. */
void feed_serve(Hub *hub, FeedPut *put);
/* All that this watcher is owed. One who is hundreds of messages behind misses the oldest. */
void feed_catch_up(Hub *hub, Peer *watcher, FeedPut *put);
/* It has been shown the game as it stands. */
void feed_skip(Peer *watcher);
/* Before the watchers move to the rematch. */
void feed_hand_over(Game *game, Game *rematch);
/* For a game without watchers. */
void feed_end(Hub *hub, Game *game);
/* Before the games are freed. */
void feed_drop_all(Hub *hub);

#endif
