/* Games with days for each move. Their turns run by the time for which the server has run, which is
 * stored, so that neither downtime nor a restart changes what is left of one. Each function does
 * nothing for another kind of game. */
#ifndef INAROW_SERVER_CORE_GAMES_CORRESPONDENCE_H
#define INAROW_SERVER_CORE_GAMES_CORRESPONDENCE_H

#include "server/core/base/context.h"
#include "server/core/games/game.h"

typedef struct Correspondence Correspondence;

typedef struct {
    int games; /* the waits among them */
    int waits;
} CorrespondenceLoad;

Correspondence *correspondence_new(void);
void correspondence_free(Correspondence *correspondence);

/* Before any game is restored. */
void correspondence_restore_time(Hub *hub, const Recovered *recovered);
void correspondence_store_time(Hub *hub);

/* A game counts for the server and its players' addresses from either of the first two until the
 * third. Its status must not change in between. */
void correspondence_enter(Hub *hub, Game *game);
void correspondence_restore(Hub *hub, Game *game);
void correspondence_leave(Hub *hub, Game *game);

/* Stores the game's turn and offer as they are now. */
void correspondence_note(Hub *hub, Game *game);
void correspondence_note_chat(Hub *hub, Game *game);

/* Tells the connections of the account that is to move, unless that is the one that has just acted.
 */
void correspondence_call_player(Hub *hub, const Game *game, Serial acted);

CorrespondenceLoad correspondence_of_address(const Hub *hub, const Origin *origin);
CorrespondenceLoad correspondence_of_account(const Peer *peer);

#endif
