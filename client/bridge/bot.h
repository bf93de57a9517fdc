/* A program that reads a state as a line of JSON, and prints its move. It may go on reading, or
 * exit after each answer. */
#ifndef INAROW_CLIENT_BRIDGE_BOT_H
#define INAROW_CLIENT_BRIDGE_BOT_H

#include "client/bridge/pipes.h"
#include "client/net/session.h"
#include "common/rules/game_log.h"

typedef struct {
    Session *session;
    Program *program;
    Pipes pipes;
    bool hangs_at_start; /* so the time to start is of no use to it */
    bool tried;          /* it has been seen to start */
    bool has_answered;   /* this process of it */
} Bot;

/* Before a game, so that its start is on no clock. Fails for one that cannot start at all. */
bool bot_prepare(Bot *bot, GError **error);
/* A legal stone or choice for the session's present state. Without an error, a failure means that
 * the game or the session ended. */
bool bot_decide(Bot *bot, Millis patience, GameEvent *decision, GError **error);
void bot_stop(Bot *bot);

#endif
