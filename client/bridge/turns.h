/* The engine's turns in one game. */
#ifndef INAROW_CLIENT_BRIDGE_TURNS_H
#define INAROW_CLIENT_BRIDGE_TURNS_H

#include "client/bridge/gomocup.h"

typedef struct {
    Session *session;
    Gomocup *engine;
    TimeControl control;
    bool from_setup;
    Board *board;
    Swap2Step planned_at; /* the step at which the engine gave the plan, and the ply */
    int planned_ply;
    Swap2Plan plan;
} Turns;

/* Sends one move or choice, or else resigns, and says why. */
void turns_take(Turns *turns);

#endif
