#include "common/rules/game_log.h"

#include <string.h>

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

static bool take_back(Board *board, int ply)
{
    if (board->outcome != BOARD_OPEN || !board_is_free(board) || ply < board->fixed_ply ||
        ply >= board->ply)
        return false;
    while (board->ply > ply)
        board_undo(board);
    return true;
}

bool game_event_apply(const GameEvent *event, Board *board)
{
    if (event->kind == GAME_EVENT_TAKEBACK)
        return take_back(board, event->value);
    if (event->kind == GAME_EVENT_CHOICE && event->value >= 0 &&
        due_offers(board_due(board), (Take)event->value)) {
        board_choose(board, (Take)event->value);
        return true;
    }
    if (!game_event_is_stone(event) || !board_can_play(board, event->value))
        return false;
    board_play(board, event->value);
    if (event->kind == GAME_EVENT_SETUP)
        board->fixed_ply = (int16_t)board->ply;
    return true;
}

/* Fills in each event's actor, by the colour that they have at the end. */
static void find_actors(const GameLog *log, const Rules *rules, uint8_t *actors)
{
    g_autoptr(Board) board = board_new(rules);

    for (int i = 0; i < log->count; i++) {
        const bool was_swapped = board->swapped;

        actors[i] = (uint8_t)board_turn(board);
        game_event_apply(&log->events[i], board);
        for (int earlier = 0; board->swapped != was_swapped && earlier <= i; earlier++)
            actors[earlier] = (uint8_t)side_other(actors[earlier]);
    }
}

Side game_log_actor(const GameLog *log, const Rules *rules, int number)
{
    g_autofree uint8_t *actors = g_malloc0((size_t)log->count);

    find_actors(log, rules, actors);
    return actors[number];
}

bool game_log_has_acted(const GameLog *log, const Rules *rules, Side side)
{
    g_autofree uint8_t *actors = g_malloc0((size_t)log->count + 1);

    find_actors(log, rules, actors);
    for (int i = 0; i < log->count; i++)
        if (actors[i] == side &&
            (log->events[i].kind == GAME_EVENT_STONE || log->events[i].kind == GAME_EVENT_CHOICE))
            return true;
    return false;
}

void game_log_times(const GameLog *log, const Rules *rules, uint32_t base_ms, GameTimes *times)
{
    g_autoptr(Board) board = board_new(rules);
    uint32_t clocks_at[CELLS_MAX + 1][2];
    int64_t on_choices[2] = {0};

    clocks_at[0][SIDE_X] = clocks_at[0][SIDE_O] = base_ms;
    for (int i = 0; i < log->count; i++) {
        const GameEvent *event = &log->events[i];
        const Side actor = board_turn(board);
        const uint32_t others = clocks_at[board->ply][side_other(actor)];
        const bool was_swapped = board->swapped;

        game_event_apply(event, board);
        if (event->kind == GAME_EVENT_TAKEBACK)
            continue;
        /* A clock goes with its player to their colour. */
        const Side colour = board->swapped != was_swapped ? side_other(actor) : actor;
        clocks_at[board->ply][colour] = event->clock_ms;
        clocks_at[board->ply][side_other(colour)] = others;
        const int64_t spent = on_choices[colour] + event->spent_ms;
        on_choices[colour] = game_event_is_stone(event) ? 0 : spent;
        if (game_event_is_stone(event))
            times->spent_ms[board->ply - 1] = (int32_t)MIN(spent, INT32_MAX);
    }
    memcpy(times->clock_ms, clocks_at[board->ply], sizeof times->clock_ms);
}
