/* A game is a log of events. An event's number is its place in the log, which only grows. The
 * board and the clocks are what replaying the log gives. */
#ifndef INAROW_COMMON_RULES_GAME_LOG_H
#define INAROW_COMMON_RULES_GAME_LOG_H

#include "common/rules/board.h"

typedef enum { GAME_EVENT_STONE, GAME_EVENT_KINDS } GameEventKind;

enum { SPENT_UNKNOWN = -1 };

typedef struct {
    int32_t spent_ms;  /* since the event before, leaving out downtime */
    uint32_t clock_ms; /* the actor's, afterwards */
    Cell cell;
    uint8_t kind; /* a GameEventKind */
} GameEvent;

typedef struct {
    GameEvent *events;
    int count;
} GameLog;

void game_log_append(GameLog *log, const GameEvent *event);
void game_log_clear(GameLog *log);

/* False, with nothing changed, if the rules do not allow it now. */
bool game_event_apply(const GameEvent *event, Board *board);

#endif
