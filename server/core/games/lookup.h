/* Finds a game in memory, or else asks the store for it. LOOKUP_PENDING means that the peer is on
 * hold. Its request is run again when the store has answered, and the same lookup then gives that
 * answer. So a request may make one lookup, and must change nothing before it. */
#ifndef INAROW_SERVER_CORE_GAMES_LOOKUP_H
#define INAROW_SERVER_CORE_GAMES_LOOKUP_H

#include "server/core/games/game.h"

/* The id may be in any letter case. */
Lookup lookup_game(Hub *hub, Peer *peer, const char *id, Game **game);
/* The same, but the watchers' id will do too. */
Lookup lookup_to_watch(Hub *hub, Peer *peer, const char *id, Game **game);
bool lookup_is_watch_id(const Hub *hub, const char *id);
/* The newest game in the series that began with the game of this id. */
Lookup lookup_latest(Hub *hub, Peer *peer, const char *id, Game **game);

/* The games last until the request is over. */
Lookup lookup_history(Hub *hub, Peer *peer, const GameQuery *query, const GArray **games);

/* So do the rows. */
Lookup lookup_tournament(Hub *hub, Peer *peer, QueryKind kind, Serial serial, const Rows **rows);

/* Brings a game of such a history into memory, unless it is there. */
Game *lookup_adopt(Hub *hub, StoredGame *found);

/* The peer's request is over, or the peer is gone. */
void lookup_finish(Peer *peer);
/* For a game that leaves memory: what the store has said of its series may be out of date. */
void lookup_outdate(Hub *hub, Game *game);
/* Forgets all reads, which the store must never answer. */
void lookup_clear(Hub *hub);

#endif
