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

static bool give(const GameEvent *event, Board *board)
{
    const int value = event->value;
    const bool is_turn = event->kind == GAME_EVENT_GIVEN_TURN;

    if (board->ply > 0 || board->rules.opening != OPENING_FREE || value < 0 ||
        (is_turn ? value > SIDE_O
                 : value >= rules_cell_count(&board->rules) || board->marks[value] != SIDE_NONE))
        return false;
    if (is_turn)
        board_give_turn(board, (Side)value);
    else
        board_give_stone(board, event->value, event->kind == GAME_EVENT_GIVEN_X ? SIDE_X : SIDE_O);
    return true;
}

static bool choose(Board *board, int take)
{
    if (take < 0 || !due_offers(board_due(board), (Take)take))
        return false;
    board_choose(board, (Take)take);
    return true;
}

static bool declare(Board *board, int count)
{
    if (board->step->kind != STEP_DECLARE || count < 1 || count > board->step->count)
        return false;
    board_declare(board, count);
    return true;
}

static bool play(const GameEvent *event, Board *board)
{
    const Cell cell = (Cell)(event->kind == GAME_EVENT_PASS ? CELL_PASS : event->value);

    if (!board_can_play(board, cell))
        return false;
    board_play(board, cell);
    if (event->kind == GAME_EVENT_SETUP)
        board->fixed_ply = (int16_t)board->ply;
    return true;
}

bool game_event_apply(const GameEvent *event, Board *board)
{
    switch (event->kind) {
    case GAME_EVENT_STONE:
    case GAME_EVENT_SETUP:
    case GAME_EVENT_PASS:
        return play(event, board);
    case GAME_EVENT_CHOICE:
        return choose(board, event->value);
    case GAME_EVENT_DECLARE:
        return declare(board, event->value);
    case GAME_EVENT_TAKEBACK:
        return take_back(board, event->value);
    default:
        return give(event, board);
    }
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
        if (actors[i] == side && !game_event_is_given(&log->events[i]) &&
            log->events[i].kind != GAME_EVENT_TAKEBACK)
            return true;
    return false;
}

void game_log_times(const GameLog *log, const Rules *rules, uint32_t base_ms, GameTimes *times)
{
    g_autoptr(Board) board = board_new(rules);
    uint32_t clocks_at[PLIES_MAX + 1][2];
    int64_t on_choices[2] = {0};

    clocks_at[0][SIDE_X] = clocks_at[0][SIDE_O] = base_ms;
    for (int i = 0; i < log->count; i++) {
        const GameEvent *event = &log->events[i];
        const Side actor = board_turn(board);
        const int ply = board->ply;
        const int64_t own_so_far = on_choices[actor];
        const uint32_t others = clocks_at[board->ply][side_other(actor)];
        const bool was_swapped = board->swapped;

        game_event_apply(event, board);
        if (event->kind == GAME_EVENT_TAKEBACK)
            continue;
        /* A clock goes with its player to their colour. */
        const Side colour = board->swapped != was_swapped ? side_other(actor) : actor;
        clocks_at[board->ply][colour] = event->clock_ms;
        clocks_at[board->ply][side_other(colour)] = others;
        if (board->swapped != was_swapped)
            on_choices[actor] = on_choices[colour];
        const int64_t spent = own_so_far + event->spent_ms;
        on_choices[colour] = board->ply > ply ? 0 : spent;
        if (board->ply > ply)
            times->spent_ms[board->ply - 1] = (int32_t)MIN(spent, INT32_MAX);
    }
    memcpy(times->clock_ms, clocks_at[board->ply], sizeof times->clock_ms);
}
