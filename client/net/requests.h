/* The requests that a view can make of a session. */
#ifndef INAROW_CLIENT_NET_REQUESTS_H
#define INAROW_CLIENT_NET_REQUESTS_H

#include "client/base/play_request.h"
#include "client/net/session.h"
#include "common/rules/game_log.h"

/* The requests that need nothing from the view. */
typedef enum {
    ASK_RESIGN,
    ASK_PASS,
    ASK_DRAW,
    ASK_REMATCH,
    ASK_DECLINE,
    ASK_TAKEBACK,
    ASK_HINT,
    ASK_SOLUTION,
    ASK_STATE,
    ASK_LEAVE,
    ASK_MUTE,
    ASK_UNMUTE,
    ASK_WITHDRAW
} Ask;

/* The requests that name a game. */
typedef enum {
    VISIT_JOIN,
    VISIT_WATCH,
    VISIT_RECORD,
    VISIT_PEEK,
    VISIT_RESUME,
    VISIT_REVIEW
} Visit;

typedef enum { LISTING_LIVE, LISTING_FINISHED, LISTING_PLAYER, LISTING_TOURNAMENT } Listing;

/* A game that is to be watched is waited for until it starts, or until this. */
void session_stop_awaiting(Session *session);

bool session_is_reviewing(const Session *session);

/* Later requests would wait for the review, so it is given up where that costs nothing else. */
void session_stop_reviewing(Session *session);

void session_play(Session *session, const PlayRequest *play);

/* The words are those that follow `puzzle`; without any, it is the next that suits the player. */
bool session_puzzle(Session *session, const char *words, Failure *failure);

/* A game like the last, against the level that the model suggests. */
void session_play_next_level(Session *session);

/* Of moves that the server need not have stored. */
void session_review_moves(Session *session, const Record *record);

/* A refusal names cells in that notation. */
void session_move(Session *session, Spot spot, Notation notation);

/* A stone, a choice, a declaration or a pass. `by_computer` says that our computer has stepped in
 * for a program. */
void session_act(Session *session, GameEvent act, bool by_computer);
/* Resigns for a program, if that game is still the player's. */
void session_forfeit(Session *session, const char *game, Forfeit cause);

/* Offers or accepts one that begins as this board stands. */
void session_rematch_from(Session *session, const Board *board);

/* The player has typed a cell so. Letters stay from then on. */
void session_note_notation(Session *session, Notation notation);

/* The Ask for a request's type; -1 if it has none. */
int session_find_ask(const char *type);

/* ACTIONS for one that no state lists. */
Action session_action_of(Ask ask);

void session_ask(Session *session, Ask ask);

void session_visit(Session *session, Visit visit, const char *game);

/* Joins the game of a challenge or, with NULL, goes back to the account's running game. Either is
 * forgotten, so that a refusal does not have it asked for again. */
void session_accept(Session *session, const char *challenge);
void session_say(Session *session, const char *text);

/* The owner is the room, the account or the tournament. */
void session_list(Session *session, Listing listing, const char *owner, const char *after);

/* A request about accounts or tournaments. It takes over the fields. False if the type is none of
 * those. */
bool session_send(Session *session, const char *type, cJSON *fields);

bool session_enter(Session *session, const char *tournament);

/* With NULL, those of the tournament that it follows. */
void session_ask_standings(Session *session, const char *tournament);

/* Whether an unfinished game is waiting for this user. */
bool session_can_resume(const Session *session);

/* False if no token is kept for this server. */
bool session_resume(Session *session);

#endif
