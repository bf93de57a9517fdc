/* The letter keys at the board: which work now, and what they do. */
#ifndef INAROW_CLIENT_SCREEN_KEYS_H
#define INAROW_CLIENT_SCREEN_KEYS_H

#include "client/net/session.h"

typedef enum {
    ACTION_NONE,
    ACTION_ASK,
    ACTION_RESIGN,
    ACTION_TALK,
    ACTION_REVIEW,
    ACTION_QUIT
} Action;

typedef struct {
    gunichar key;
    Action action;
    const char *label; /* NULL for a second key to the same end */
    bool (*works)(const Model *model);
    Ask ask;
} Binding;

/* NULL if the key does nothing now. */
const Binding *keys_find(const Model *model, gunichar key);
/* As frame_finish() takes them, in a new string. */
char *keys_list(const Model *model);

#endif
