/* The player's correspondence games: keeping a guest's seats, and going from one game to the next.
 */
#ifndef INAROW_CLIENT_NET_CORRESPONDENCE_H
#define INAROW_CLIENT_NET_CORRESPONDENCE_H

#include "client/net/event.h"

typedef struct {
    Summary game; /* of one that has ended meanwhile, only the id and the status */
    OwnSeat seat;
    char token[TOKEN_SIZE]; /* empty for an account's */
} OwnGame;

/* The most urgent first, as the server last listed them. */
const GArray *correspondence_games(const Session *session);

/* In how many of them the player is to move. */
int correspondence_due(const Session *session);

/* Asks for the list again, unless the player can have no such games. Only if it is `awaited` does
 * that keep the session busy. */
void correspondence_refresh(Session *session, bool awaited);

/* The last whole answer to `mine`, with games of every kind. The list lasts as long as `owned`. */
GameList correspondence_listed(const Session *session, GPtrArray *owned);

void correspondence_open(Session *session, const OwnGame *game);

/* The most urgent other game in which the player is to move, or NULL. */
const OwnGame *correspondence_next(const Session *session);

/* The rest is for the session itself. */
void correspondence_open_session(Session *session);
void correspondence_close_session(Session *session);
void correspondence_keep_seat(Session *session);
void correspondence_forget_opened(Session *session);

/* True if the message was for this module alone. */
bool correspondence_take(Session *session, const Message *message, unsigned traits);

#endif
