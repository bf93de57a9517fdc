/* Tells the players and the watchers of a game. */
#ifndef INAROW_SERVER_CORE_GAMES_AUDIENCE_H
#define INAROW_SERVER_CORE_GAMES_AUDIENCE_H

#include "common/protocol/message.h"
#include "server/core/games/game.h"

/* The game's state, to all who are in it but `except`, which may be NULL. */
void audience_announce_except(Hub *hub, Game *game, Event event, const Peer *except);
void audience_announce(Hub *hub, Game *game, Event event);
/* The peer's game as it stands: a state, or `waiting`. */
void audience_send_look(Hub *hub, Peer *peer, Event event);
/* While the game runs, a watcher's words reach only watchers. */
void audience_send_chat(Hub *hub, Peer *speaker, const char *text);
/* For a player: the last lines that the players were sent. */
void audience_repeat_chat(Hub *hub, Peer *player);
/* For a watcher who is owed a state. */
void audience_catch_up(Hub *hub, Peer *watcher);
/* Once in each pass, after the requests. */
void audience_serve_crowds(Hub *hub);

#endif
