/* A game is a log of events. An event's number is its place in the log, which only grows. The
 * board and the clocks are what replaying the log gives. */
#ifndef INAROW_COMMON_RULES_GAME_LOG_H
#define INAROW_COMMON_RULES_GAME_LOG_H

#include "common/rules/board.h"

typedef enum {
    GAME_EVENT_STONE, /* while cells are proposed, one of those */
    GAME_EVENT_SETUP, /* a move that was made from the start */
    GAME_EVENT_CHOICE,
    GAME_EVENT_TAKEBACK,
    GAME_EVENT_PASS,
    GAME_EVENT_DECLARE,
    GAME_EVENT_GIVEN_X, /* these three make up a position */
    GAME_EVENT_GIVEN_O,
    GAME_EVENT_GIVEN_TURN,
    GAME_EVENT_KINDS
} GameEventKind;

/* Only takebacks could make a log longer than its board. */
enum { SPENT_UNKNOWN = -1, GAME_LOG_MAX = 3000 };

typedef struct {
    int32_t spent_ms;  /* since the event before, leaving out downtime */
    uint32_t clock_ms; /* the actor's, afterwards */
    int16_t value;     /* the cell, the Take, the ply to go back to, the count or the Side */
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
/* Whether the player who now has this colour has taken a turn. */
bool game_log_has_acted(const GameLog *log, const Rules *rules, Side side);

/* What a log says of time. */
typedef struct {
    uint32_t clock_ms[2]; /* after its last event */
    int32_t
        spent_ms[PLIES_MAX]; /* on each move that stands, with its maker's other steps before it */
} GameTimes;

/* The log must be one that the rules allow. */
void game_log_times(const GameLog *log, const Rules *rules, uint32_t base_ms, GameTimes *times);

/* It was there from the start, and is no player's act. */
static inline bool game_event_is_given(const GameEvent *event)
{
    return event->kind == GAME_EVENT_SETUP || event->kind >= GAME_EVENT_GIVEN_X;
}

static inline GameEvent game_event_of(GameEventKind kind, int value)
{
    return (GameEvent){.kind = (uint8_t)kind, .value = (int16_t)value};
}

#endif
