/* What a session tells a view. */
#ifndef INAROW_CLIENT_NET_EVENT_H
#define INAROW_CLIENT_NET_EVENT_H

#include "common/protocol/message.h"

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

#endif
