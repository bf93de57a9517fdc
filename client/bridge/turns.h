/* The engine's turns in one game. */
#ifndef INAROW_CLIENT_BRIDGE_TURNS_H
#define INAROW_CLIENT_BRIDGE_TURNS_H

#include "client/bridge/bot.h"
#include "client/bridge/gomocup.h"

typedef struct {
    Session *session;
    Gomocup *engine;
    Bot *bot; /* if this is not NULL, it plays in place of the engine */

    TimeControl control;
    bool from_setup;
    Board *board;
    bool has_plan;
    int planned_ply; /* at which the engine gave it */
    Swap2Plan plan;
} Turns;

/* Readies the engine for a new game. */
bool turns_prepare(const Turns *turns, const Rules *rules, GError **error);
/* Takes its turn if it has one, and declines any offer. */
void turns_act(Turns *turns);

#endif
