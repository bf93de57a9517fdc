/* The client's one way to a server, for every view. It keeps the model up to date, and when the
 * connection drops it connects again, takes the seat back and repeats what went unanswered. */
#ifndef INAROW_CLIENT_NET_SESSION_H
#define INAROW_CLIENT_NET_SESSION_H

#include "client/base/model.h"
#include "client/base/play_request.h"
#include "client/net/event.h"

/* Returns once the server has greeted. For a file to replay, none is sought until a game is. */
Session *session_open(const Options *options, GError **error);
/* False if it has failed. */
bool session_connect(Session *session);
/* Keeps the seat. Sets the error if the session had failed. */
void session_close(Session *session, GError **error);
const Model *session_model(const Session *session);

/* Waits for the server, for `fd` to have input (unless it is -1), or until the moment. */
SessionEvent session_wait(Session *session, int fd, Millis until);
/* Waits for the last request's reply, or its refusal, and passes over all else. News goes to
 * standard error. */
SessionEvent session_await_reply(Session *session);
/* The same. NULL after a refusal, which becomes the error, and at the session's end. */
const Message *session_await_message(Session *session, GError **error);

/* For an engine or a bot in a tournament: the last state of the oldest game that has ended and has
 * not been taken yet. False if there is none. */
bool session_take_finished(Session *session, State *state, Side *own);
/* The server has closed the connection for good, as when another has taken the seat. */
bool session_was_dismissed(const Session *session);

/* Whether a request is still unanswered. */
bool session_is_busy(const Session *session);

/* About the worst of the recent round trips. */
Millis session_lag(const Session *session);

#endif
