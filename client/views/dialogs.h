/* Accounts and tournaments, as questions and answers that any view can put. */
#ifndef INAROW_CLIENT_VIEWS_DIALOGS_H
#define INAROW_CLIENT_VIEWS_DIALOGS_H

#include "client/net/session.h"
#include "client/views/game_lists.h"

/* What a view lends to it. */
typedef struct {
    void *context;
    Session *session;
    /* A new string; NULL if the player backs out. */
    char *(*ask)(void *view, const char *title, const char *prompt, bool secret);
    /* The index of a label, or -1. */
    int (*choose)(void *view, const char *title, const GPtrArray *labels);
    /* The reply to the last request; NULL after a refusal, which the view has shown. */
    const Message *(*await)(void *view);
    void (*show)(void *view, const char *title, const char *text);
    void (*browse)(void *view, GameListKind list_kind, const char *owner);
} DialogView;

/* New games are played with these settings. */
void dialogs_accounts(const DialogView *dialogs, PlayRequest *play);
void dialogs_tournaments(const DialogView *dialogs);

#endif
