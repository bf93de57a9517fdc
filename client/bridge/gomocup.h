/* An engine that speaks the Gomocup protocol, as a child process. All waiting goes through the
 * session, which stays in touch with the server meanwhile. An error names what the engine did. */
#ifndef INAROW_CLIENT_BRIDGE_GOMOCUP_H
#define INAROW_CLIENT_BRIDGE_GOMOCUP_H

#include "client/bridge/program.h"
#include "client/net/session.h"

typedef struct Gomocup Gomocup;

typedef struct {
    Millis turn;  /* what the engine is told that it may use */
    Millis left;  /* on its clock, or MILLIS_NEVER */
    Millis match; /* 0 without a clock */
} TimeLimits;

/* An answer in the swap2 opening: what to choose, if that was asked, and then the stones to place.
 */
typedef struct {
    Take take;
    int count;
    Cell stones[3];
} Swap2Plan;

/* False for rules that the protocol has no way to state. */
bool gomocup_can_express(const Rules *rules, GError **error);

Gomocup *gomocup_new(Session *session, Program *program);
void gomocup_free(Gomocup *engine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gomocup, gomocup_free)

/* Launches the engine if it has to, and readies it for a new game. */
bool gomocup_start(Gomocup *engine, const Rules *rules, bool timed, GError **error);
/* A legal move, or CELL_NONE. Without an error, it was the game or the session that ended. */
Cell gomocup_move(Gomocup *engine, const Board *board, const TimeLimits *limits, GError **error);
/* For a board of 0, 3 or 5 stones. It fails as gomocup_move() does. */
bool gomocup_swap2(Gomocup *engine, const Board *board, const TimeLimits *limits, Swap2Plan *plan,
                   GError **error);

#endif
