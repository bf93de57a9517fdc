/* The requests that a session has made, from their making to their reply. */
#ifndef INAROW_CLIENT_NET_PENDING_H
#define INAROW_CLIENT_NET_PENDING_H

#include "client/net/state.h"

/* An object with this one field, which is not copied. */
cJSON *pending_field(const char *key, const char *text);
cJSON *pending_number(const char *key, int number);
/* A new string. It takes over the fields. */
char *pending_line(const char *type, cJSON *fields);
/* Takes over the fields, which may be NULL. */
void pending_add(Session *session, Link *link, const char *type, cJSON *fields, unsigned traits);
void pending_greet(Link *link, const Model *model, const char *name);
/* Sends those that are due. Returns when the next is. */
Millis pending_flush(Session *session);
/* When the oldest was first sent, or 0. */
Millis pending_first_sent(const Session *session);
/* Asks again for the game that is to be watched: by `peek` at once, or by `watch` in a moment. */
void pending_await_game(Session *session, bool peek);
bool pending_any(const Session *session, unsigned traits);
/* Whether a reply is still to come over this link. */
bool pending_await(const Session *session, const Link *link);
/* Queues, ahead of all else, what brings the player back into the game. False if nothing does. */
bool pending_rejoin(Session *session);
/* Removes the request that this id answers, and returns its traits; 0 if there is none. */
unsigned pending_answer(Session *session, int64_t id);
/* Drops those with any of the traits. */
void pending_drop(Session *session, unsigned traits);
/* After a lost connection. False if one that is not safe to send again went unanswered. */
bool pending_rewind(Session *session);

/* Leaves the game without a word to the server, and drops the requests that were for it. */
void session_quit_game(Session *session);

#endif
