/* The client's one way to a server, for every view. It keeps the model up to date, and when the
 * connection drops it connects again, takes the seat back and repeats what went unanswered. */
#ifndef INAROW_CLIENT_NET_SESSION_H
#define INAROW_CLIENT_NET_SESSION_H

#include "client/model.h"
#include "client/play_request.h"

typedef struct Session Session;

typedef enum {
    SESSION_MESSAGE, /* the model has taken it in already */
    SESSION_NEWS,    /* a sentence for the player */
    SESSION_REFUSAL, /* a sentence on why a request came to nothing */
    SESSION_INPUT,
    SESSION_TIME, /* the moment has come, or a signal such as a resize */
    SESSION_END,  /* by a signal, or by a failure that session_close() will tell */
} SessionEventKind;

/* Valid until the next wait. */
typedef struct {
    SessionEventKind kind;
    const Message *message;
    const cJSON *json;
    const char *sentence;
} SessionEvent;

/* The requests that have no fields. */
typedef enum { ASK_RESIGN, ASK_DRAW, ASK_REMATCH, ASK_DECLINE, ASK_HINT, ASK_STATE, ASK_LEAVE } Ask;
/* The requests that name a game. */
typedef enum { VISIT_JOIN, VISIT_WATCH, VISIT_RECORD, VISIT_PEEK } Visit;

/* Returns once the server has greeted. */
Session *session_open(const Options *options, GError **error);
/* Keeps the seat. Sets the error if the session had failed. */
void session_close(Session *session, GError **error);
const Model *session_model(const Session *session);

/* Waits for the server, for `fd` to have input (unless it is -1), or until the moment. */
SessionEvent session_wait(Session *session, int fd, Millis until);
/* Waits for the last request's reply, or its refusal, and passes over all else. */
SessionEvent session_await_reply(Session *session);
/* Whether a request is still unanswered. */
bool session_is_busy(const Session *session);

void session_play(Session *session, const PlayRequest *play);
void session_move(Session *session, Spot spot);
void session_ask(Session *session, Ask ask);
void session_visit(Session *session, Visit visit, const char *game);
void session_say(Session *session, const char *text);
void session_list(Session *session, const char *room, const char *after);

/* Whether an unfinished game is waiting for this user. */
bool session_can_resume(const Session *session);
/* False if no token is kept for this server. */
bool session_resume(Session *session);

#endif
