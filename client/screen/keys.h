/* The letter keys at the board: which work now, and what they do. */
#ifndef INAROW_CLIENT_SCREEN_KEYS_H
#define INAROW_CLIENT_SCREEN_KEYS_H

#include "client/net/requests.h"
#include "client/net/session.h"

typedef enum {
    EFFECT_ASK,
    EFFECT_CHOOSE,
    EFFECT_DECLARE,
    EFFECT_TALK,
    EFFECT_REVIEW,
    EFFECT_NEXT_LEVEL,
    EFFECT_NEXT_GAME,
    EFFECT_CALL_OFF,
    EFFECT_PUZZLE,
    EFFECT_DAILY_PUZZLE,
    EFFECT_REPORT,
    EFFECT_GUIDE,
    EFFECT_QUIT
} Effect;

/* What must follow a key before it acts. */
typedef enum { CONFIRM_ENTER, CONFIRM_NOTHING, CONFIRM_YES } Confirmation;

typedef struct {
    gunichar key;
    Effect effect;
    const char *label;                 /* the key, a space, and what it does */
    bool (*works)(const Model *model); /* NULL if it always does, where its action is listed */
    Ask ask;
    Confirmation confirmation;

    const char *question; /* for CONFIRM_YES */
    Take take;
    bool unlisted; /* a second key to the same end */
} Binding;

bool keys_works(const Binding *binding, const Model *model);
/* NULL if the key does nothing now. */
const Binding *keys_find(const Model *model, gunichar key);
/* The key for talk is also a column's letter on the largest boards, where a capital begins the
 * cell. */
bool keys_have_column_t(const Model *model);
/* Translated, and with the mark that it means, as a new string. */
char *keys_label(const Model *model, const Binding *binding);
/* As frame_finish() takes them, in a new string. */
char *keys_list(const Model *model);

#endif
