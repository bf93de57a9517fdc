/* A game is a log of events. An event's number is its place in the log, which only grows. The
 * board and the clocks are what replaying the log gives. */
#ifndef INAROW_COMMON_RULES_GAME_LOG_H
#define INAROW_COMMON_RULES_GAME_LOG_H

#include "common/rules/board.h"

typedef enum {
    GAME_EVENT_STONE,
    GAME_EVENT_SETUP, /* a stone that was there from the start */
    GAME_EVENT_CHOICE,
    GAME_EVENT_TAKEBACK,
    GAME_EVENT_KINDS
} GameEventKind;

/* Only takebacks could make a log longer than its board. */
enum { SPENT_UNKNOWN = -1, GAME_LOG_MAX = 3000 };

typedef struct {
    int32_t spent_ms;  /* since the event before, leaving out downtime */
    uint32_t clock_ms; /* the actor's, afterwards */
    int16_t value;     /* the cell, the Take, or the ply to go back to */
    uint8_t kind;      /* a GameEventKind */
} GameEvent;

typedef struct {
    GameEvent *events;
    int count;
} GameLog;

void game_log_append(GameLog *log, const GameEvent *event);
void game_log_clear(GameLog *log);

/* False, with nothing changed, if the rules do not allow it now. */
bool game_event_apply(const GameEvent *event, Board *board);

/* Who made the event with this number, by the colour that they have at the end of the log. */
Side game_log_actor(const GameLog *log, const Rules *rules, int number);
/* Whether the player who now has this colour has placed a stone or made a choice. */
bool game_log_has_acted(const GameLog *log, const Rules *rules, Side side);

/* What a log says of time. */
typedef struct {
    uint32_t clock_ms[2];        /* after its last event */
    int32_t spent_ms[CELLS_MAX]; /* on each move that stands, with its maker's choice before it */
} GameTimes;

/* The log must be one that the rules allow. */
void game_log_times(const GameLog *log, const Rules *rules, uint32_t base_ms, GameTimes *times);

static inline bool game_event_is_stone(const GameEvent *event)
{
    return event->kind == GAME_EVENT_STONE || event->kind == GAME_EVENT_SETUP;
}

#endif
