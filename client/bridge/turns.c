#include "client/bridge/turns.h"

#include <string.h>

#include "client/base/locale.h"
#include "client/bridge/forfeit.h"
#include "client/bridge/openings.h"
#include "client/net/requests.h"
#include "common/base/error.h"
#include "common/computer/decide.h"

enum {
    MOVE_OVERHEAD_MS = 25,
    BOT_PATIENCE_MS = 10000,
    ENTRANT_PATIENCE_MS = 60000,
    MOVES_TO_PLAN_FOR = 20,
    NODES_A_MILLI = 300
};

static bool matches(const Board *board, const State *state)
{
    return board->ply == state->game.ply && board_next_stone(board) == state->stone &&
           memcmp(board->marks, state->marks, (size_t)rules_cell_count(&board->rules)) == 0;
}

/* A state has no order of moves, but one of each side can be told apart. */
static void catch_up(Board *board, const State *state)
{
    for (Cell cell = 0; board->ply < state->game.ply && cell < rules_cell_count(&board->rules);
         cell++) {
        if (state->marks[cell] == board_next_stone(board) && board_can_play(board, cell)) {
            board_play(board, cell);
            cell = -1;
        }
    }
}

/* For more, as after a setup, it takes the record. */
static bool follow_server(Turns *turns, GError **error)
{
    const State *state = &session_model(turns->session)->state;

    if (state->game.ply <= turns->board->ply + 2)
        catch_up(turns->board, state);
    if (matches(turns->board, state))
        return true;
    session_visit(turns->session, VISIT_RECORD, state->game.id);
    const Message *reply = session_await_reply(turns->session).message;
    /* In a tournament, the next game may have begun meanwhile. */
    if (!reply || reply->type != MESSAGE_RECORD ||
        strcmp(reply->record.game.id, state->game.id) != 0)
        return false;
    board_free(turns->board);
    turns->board = record_board(&reply->record, reply->record.game.ply);
    return matches(turns->board, state) ||
           problem(error, "%s", tr("the server's board does not follow from the moves"));
}

static bool keeps_own_clock(const Turns *turns)
{
    return turns->fault && turns->control.base_ms > 0;
}

static TimeLimits limits_now(const Turns *turns)
{
    const Model *model = session_model(turns->session);
    const State state = model_state_now(model);
    const Millis asked = model->options->move_time;

    if (!state.timed && !keeps_own_clock(turns))
        return (TimeLimits){asked > 0 ? asked : USUAL_MOVE_MS, MILLIS_NEVER, 0};
    /* The way to the server and back is on the clock too, at every move. */
    const Millis lag = state.timed ? session_lag(turns->session) + MOVE_OVERHEAD_MS : 0;
    const Millis left = MAX((state.timed ? state.clock_ms[model->you] : turns->clock_ms) - lag, 0);
    const Millis share =
        CLAMP(left / MOVES_TO_PLAN_FOR + turns->control.increment_ms - lag, 0, left / 2);
    return (TimeLimits){asked > 0 ? MIN(asked, share) : share, left, turns->control.base_ms};
}

/* The engine gives a choice and its stones at once, which the server takes one by one. */
static bool plan_opening(Turns *turns, Due due, GError **error)
{
    const TimeLimits limits = limits_now(turns);

    const bool is_asked =
        due.kind == STEP_CHOOSE || (due.kind == STEP_PLACE && turns->board->ply == 0);

    if (!is_asked || (turns->has_plan && turns->planned_ply == turns->board->ply))
        return true;
    turns->has_plan = true;
    turns->planned_ply = turns->board->ply;
    return gomocup_swap2(turns->engine, turns->board, &limits, &turns->plan, error);
}

static Cell next_stone(Turns *turns, GError **error)
{
    const Board *board = turns->board;
    const TimeLimits limits = limits_now(turns);

    if (board->ply < turns->planned_ply + turns->plan.count)
        return turns->plan.stones[board->ply - turns->planned_ply];
    if (board->ply < session_model(turns->session)->options->opening && !turns->from_setup)
        return openings_random_move(board, &(Rng){g_random_int()});
    return gomocup_move(turns->engine, board, &limits, error);
}

static bool is_past(void *deadline)
{
    return millis_steady() >= *(const Millis *)deadline;
}

/* For an entrant that is the computer, and for an engine in any opening but swap2, whose steps the
 * Gomocup protocol has no way to ask for. */
static void step_in(const Turns *turns, const Due *due, GError **fault)
{
    g_autoptr(Board) board = board_copy(turns->board);
    g_autoptr(Engine) stand_in = turns->computer ? NULL : hard_new();
    const Millis time = CLAMP(limits_now(turns).turn, 1, USUAL_MOVE_MS);
    Millis deadline = millis_steady() + time;
    const Effort effort = turns->rng ? (Effort){time * NODES_A_MILLI, .forgetful = true}
                                     : (Effort){.should_stop = is_past, .context = &deadline};

    if (due->kind == STEP_FREE || board_enter_step(board, due))
        session_act(turns->session,
                    decide_at_level(stand_in ? stand_in : turns->computer, board,
                                    stand_in ? LEVEL_HARD : turns->level, &effort,
                                    turns->rng ? turns->rng : &(Rng){g_random_int()}),
                    stand_in != NULL);
    else
        problem(fault, "%s", tr("this opening needs a newer inarow"));
}

/* False if the program's move has come too late. */
static bool charge_clock(Turns *turns, GError **fault)
{
    const Millis left = turns->clock_ms - turns->program->spent;

    turns->program->spent = 0;
    turns->clock_ms = left + turns->control.increment_ms;
    return !keeps_own_clock(turns) || left >= 0 ||
           forfeit(fault, FORFEIT_TIMEOUT, "%s", tr("its clock ran out"));
}

static void ask_engine(Turns *turns, GError **fault)
{
    const Model *model = session_model(turns->session);
    const State *state = &model->state;

    if (!follow_server(turns, fault) || !model_is_my_turn(model))
        return;
    if (turns->computer ||
        (state->due.kind != STEP_FREE && state->game.rules.opening != OPENING_SWAP2)) {
        step_in(turns, &state->due, fault);
        return;
    }
    if (!plan_opening(turns, state->due, fault))
        return;
    const GameEvent act = model_may(model, ACTION_CHOOSE)
                              ? game_event_of(GAME_EVENT_CHOICE, (int)turns->plan.take)
                              : game_event_of(GAME_EVENT_STONE, next_stone(turns, fault));
    if (act.value != CELL_NONE && charge_clock(turns, fault))
        session_act(turns->session, act, false);
}

/* Under a clock, it is the clock that decides how long is too long; but no bot holds a tournament
 * up. */
static Millis patience_with_bot(const Turns *turns)
{
    const Model *model = session_model(turns->session);

    if (keeps_own_clock(turns))
        return MIN(turns->clock_ms,
                   model->options->move_time > 0 ? model->options->move_time : ENTRANT_PATIENCE_MS);
    if (model->options->move_time > 0)
        return model->options->move_time;
    if (!model->state.timed)
        return BOT_PATIENCE_MS;
    return *model->state.game.tournament ? ENTRANT_PATIENCE_MS : CLOCK_BASE_MAX_MS;
}

static void ask_bot(Turns *turns, GError **fault)
{
    GameEvent decision;

    if (bot_decide(turns->bot, patience_with_bot(turns), &decision, fault) &&
        charge_clock(turns, fault))
        session_act(turns->session, decision, false);
}

bool turns_prepare(const Turns *turns, const Rules *rules, GError **error)
{
    g_autoptr(GError) cause = NULL;
    const bool ready =
        turns->bot ? bot_prepare(turns->bot, &cause)
                   : gomocup_can_express(rules, &cause) &&
                         gomocup_start(turns->engine, rules, turns->control.base_ms > 0, &cause);

    if (cause && turns->fault)
        g_propagate_error(error, g_steal_pointer(&cause));
    return ready || (cause && problem(error, "%s", cause->message));
}

void turns_forfeit(const Turns *turns, const char *game, const GError *fault)
{
    if (turns->fault)
        g_propagate_error(turns->fault, g_error_copy(fault));
    else
        locale_print(stderr, tr("Forfeit: %s."), fault->message);
    session_forfeit(turns->session, game, forfeit_cause(fault));
}

void turns_act(Turns *turns)
{
    const Model *model = session_model(turns->session);
    const Summary asked = model->state.game;
    g_autoptr(GError) fault = NULL;

    if (session_is_busy(turns->session))
        return;
    if (model_is_my_turn(model) && turns->bot)
        ask_bot(turns, &fault);
    else if (model_is_my_turn(model))
        ask_engine(turns, &fault);
    else if (model_is_running(model) && model_may(model, ACTION_DECLINE))
        session_ask(turns->session, ASK_DECLINE);
    if (fault)
        turns_forfeit(turns, asked.id, fault);
}

bool turns_wait(Session *session, bool may_be_due, GError **error)
{
    const SessionEvent event =
        session_wait(session, -1, may_be_due && !session_is_busy(session) ? 0 : MILLIS_NEVER);

    if (event.sentence && session_was_dismissed(session))
        return problem(error, "%s", event.sentence);
    if (event.sentence)
        locale_print(stderr, "%s", event.sentence);
    return event.kind != SESSION_END;
}

Cell turns_think(Turns *turns, const Board *board)
{
    const TimeLimits limits = limits_now(turns);
    const Cell cell = gomocup_move(turns->engine, board, &limits, turns->fault);

    return (Cell)(cell != CELL_NONE && charge_clock(turns, turns->fault) ? cell : CELL_NONE);
}
