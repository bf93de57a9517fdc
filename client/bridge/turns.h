/* The engine's turns in one game. */
#ifndef INAROW_CLIENT_BRIDGE_TURNS_H
#define INAROW_CLIENT_BRIDGE_TURNS_H

#include "client/bridge/bot.h"
#include "client/bridge/gomocup.h"
#include "common/computer/hard.h"

enum { USUAL_MOVE_MS = 1000 };

typedef struct {
    Session *session;
    Gomocup *engine;
    Bot *bot; /* if this is not NULL, it plays in place of the engine */

    Program *program; /* of either */
    TimeControl control;
    /* The next five are for a contest, whose games the server does not time. */
    Engine *computer; /* if this is not NULL, it plays at that level in place of a program */
    Level level;
    Rng *rng; /* for all that the computer does, which then counts nodes and not time */
    Millis clock_ms;
    GError **fault; /* gets the cause of a forfeit */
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

void turns_forfeit(const Turns *turns, const char *game, const GError *fault);

/* Waits for news and prints it; with `may_be_due`, only as long as a reply is missing. False once
 * the session has ended. */
bool turns_wait(Session *session, bool may_be_due, GError **error);

/* For a contest: the engine's next stone on this board, which the server has not seen. CELL_NONE
 * after a fault or a signal. */
Cell turns_think(Turns *turns, const Board *board);

#endif
