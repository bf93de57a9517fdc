#include "common/rules/game_log.h"

enum { EVENTS_A_BLOCK = 16 };

void game_log_append(GameLog *log, const GameEvent *event)
{
    if (log->count % EVENTS_A_BLOCK == 0)
        log->events = g_renew(GameEvent, log->events, log->count + EVENTS_A_BLOCK);
    log->events[log->count++] = *event;
}

void game_log_clear(GameLog *log)
{
    g_free(log->events);
    *log = (GameLog){0};
}

bool game_event_apply(const GameEvent *event, Board *board)
{
    if (event->kind != GAME_EVENT_STONE || !board_can_play(board, event->cell))
        return false;
    board_play(board, event->cell);
    return true;
}
