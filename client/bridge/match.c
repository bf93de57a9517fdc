#include "client/bridge/match.h"

#include <stdio.h>

#include "client/base/locale.h"
#include "client/base/signals.h"
#include "client/bridge/gomocup.h"
#include "client/bridge/score.h"
#include "common/base/error.h"
#include "common/base/text.h"
#include "common/render/narrate.h"
#include "common/render/phrase.h"

enum {
    MOVE_OVERHEAD_MS = 25,
    USUAL_MOVE_MS = 1000,
    MOVES_TO_PLAN_FOR = 20,
    SEAT_PATIENCE_MS = 3000,
    OPENING_REACH = 3
};

typedef struct {
    Session *session;
    const Model *model;
    const Options *options;
    Gomocup *engine;
    PlayRequest play; /* for --join, only its rules and clock */
    bool alternates;
    bool by_rematch; /* there is no other way to meet an invited opponent again */
    int played;
    Score score;
} Match;

/* NULL after a refusal, which becomes the error, and at the session's end. */
static const Message *await_reply(const Match *match, const cJSON **json, GError **error)
{
    const SessionEvent reply = session_await_reply(match->session);

    if (reply.kind == SESSION_REFUSAL)
        problem(error, "%s", reply.sentence);
    if (json)
        *json = reply.json;
    return reply.message;
}

static bool learn_rules(Match *match, GError **error)
{
    Request *request = &match->play.request;

    if (match->options->task != TASK_JOIN) {
        play_request_read(&match->play, match->options->subject, &(Failure){0});
        match->alternates = !request_has(request, "seat");
        match->by_rematch = request->opponent == OPPONENT_FRIEND;
        return true;
    }
    match->by_rematch = true;
    session_visit(match->session, VISIT_PEEK, match->options->subject);
    const Message *reply = await_reply(match, NULL, error);
    if (!reply || reply->type != MESSAGE_GAMES || reply->games.count != 1)
        return false;
    request->rules = reply->games.rows->rules;
    request->control = reply->games.rows->control;
    return gomocup_can_express(&request->rules, error);
}

static void show_waiting(const Match *match)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const TextWriter writer = model_writer(match->model, text);

    narrate_waiting(&writer, &match->model->waiting);
    locale_print(stderr, "%s", g_strchomp(text->str));
}

/* False at the session's end, or once the seat is gone. */
static bool wait_a_little(const Match *match, Millis until, GError **error)
{
    const SessionEvent event = session_wait(match->session, -1, until);
    const bool unseated = match->model->place == PLACE_NOWHERE && !session_is_busy(match->session);

    if (event.kind == SESSION_REFUSAL && unseated)
        return problem(error, "%s", event.sentence);
    if (event.sentence)
        locale_print(stderr, "%s", event.sentence);
    return event.kind != SESSION_END;
}

/* An opponent who insists on one seat would otherwise never be met again. */
static bool settle_for_any_seat(Match *match, GError **error)
{
    session_ask(match->session, ASK_LEAVE);
    if (!await_reply(match, NULL, error))
        return false;
    play_request_set_seat(&match->play, SIDE_NONE);
    session_play(match->session, &match->play);
    return await_reply(match, NULL, error) != NULL;
}

static bool await_start(Match *match, GError **error)
{
    const Model *model = match->model;
    /* Between the games of a match, a short wait is not worth a line. */
    Millis until = model_now() + (match->played > 0 ? SEAT_PATIENCE_MS : 0);

    while (model->place == PLACE_WAITING || model_has_own_offer(model) ||
           session_is_busy(match->session)) {
        if (model_now() >= until && !model->cut_off) {
            until = MILLIS_NEVER;
            if (match->alternates && match->played > 0 && model->place == PLACE_WAITING &&
                !settle_for_any_seat(match, error))
                return false;
            if (model->place == PLACE_WAITING)
                show_waiting(match);
        } else if (!wait_a_little(match, model->cut_off ? MILLIS_NEVER : until, error)) {
            return false;
        }
    }
    return model_is_running(model) ||
           problem(error, "%s", tr("the opponent does not want another game"));
}

static bool sit_down(Match *match, GError **error)
{
    if (match->played > 0 && match->by_rematch) {
        session_ask(match->session, ASK_REMATCH);
    } else if (match->options->task == TASK_JOIN) {
        session_visit(match->session, VISIT_JOIN, match->options->subject);
    } else {
        if (match->played > 0 && match->alternates)
            play_request_set_seat(&match->play, side_other(match->model->you));
        session_play(match->session, &match->play);
    }
    return await_reply(match, NULL, error) && await_start(match, error);
}

/* A state has no order of moves, but at most one of each side can have been missed. */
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

static Cell opening_move(const Board *board)
{
    const Rules *rules = &board->rules;
    const Spot centre = rules_spot(rules, rules_centre(rules));

    for (int tries = 0;; tries++) {
        const int reach = OPENING_REACH + tries / 100;
        const Cell cell = rules_cell(rules, centre.row + g_random_int_range(-reach, reach + 1),
                                     centre.col + g_random_int_range(-reach, reach + 1));
        if (board_can_play(board, cell))
            return cell;
    }
}

static TimeLimits limits_now(const Match *match)
{
    const State state = model_state_now(match->model);
    const TimeControl *control = &match->play.request.control;
    const Millis asked = match->options->move_time;

    if (!state.timed)
        return (TimeLimits){asked > 0 ? asked : USUAL_MOVE_MS, MILLIS_NEVER, 0};
    /* The way to the server and back is on the clock too, at every move. */
    const Millis lag = session_lag(match->session) + MOVE_OVERHEAD_MS;
    const Millis left = MAX(state.clock_ms[match->model->you] - lag, 0);
    const Millis share = CLAMP(left / MOVES_TO_PLAN_FOR + control->increment_ms - lag, 0, left / 2);
    return (TimeLimits){asked > 0 ? MIN(asked, share) : share, left, control->base_ms};
}

static void take_turn(Match *match, Board *board)
{
    const TimeLimits limits = limits_now(match);
    g_autoptr(GError) fault = NULL;
    Cell cell = CELL_NONE;

    catch_up(board, &match->model->state);
    if (board->ply != match->model->state.game.ply || board->outcome != BOARD_OPEN)
        problem(&fault, "%s", tr("the server's board does not follow from the moves"));
    else
        cell = (Cell)(board->ply < match->options->opening
                          ? opening_move(board)
                          : gomocup_move(match->engine, board, &limits, &fault));
    if (cell != CELL_NONE)
        session_move(match->session, rules_spot(&board->rules, cell));
    if (fault) {
        locale_print(stderr, tr("Forfeit: %s."), fault->message);
        session_ask(match->session, ASK_RESIGN);
    }
}

static bool play_game(Match *match, GError **error)
{
    g_autoptr(Board) board = board_new(&match->model->state.game.rules);

    while (model_is_running(match->model) || session_is_busy(match->session)) {
        if (model_is_my_turn(match->model) && !session_is_busy(match->session))
            take_turn(match, board);
        if ((model_is_running(match->model) || session_is_busy(match->session)) &&
            !wait_a_little(match, MILLIS_NEVER, error))
            return false;
    }
    return match->model->place == PLACE_GAME ||
           problem(error, "%s", tr("the engine has lost its seat"));
}

static void count_result(Match *match)
{
    const State *state = &match->model->state;
    const Side winner = state->result.winner;
    g_autoptr(GString) text = g_string_new(NULL);
    const TextWriter writer = model_writer(match->model, text);

    match->score.wins += winner == match->model->you;
    match->score.losses += winner == side_other(match->model->you);
    match->score.draws += winner == SIDE_NONE;
    phrase_result(&writer, &state->game, &state->result);
    locale_print(stderr, tr("Game %d of %d, %s, as %s: %s"), ++match->played, match->options->games,
                 state->game.id, writer.marks[match->model->you], text->str);
}

static bool print_record(const Match *match, GError **error)
{
    const cJSON *json = NULL;
    g_autoptr(GString) line = g_string_new(NULL);

    session_visit(match->session, VISIT_RECORD, match->model->state.game.id);
    if (!await_reply(match, &json, error))
        return false;
    g_autoptr(cJSON) record = cJSON_Duplicate(json, true);
    cJSON_DeleteItemFromObjectCaseSensitive(record, "id");
    json_print(line, record);
    g_autofree char *safe = text_safe(line->str, line->len);
    return (puts(safe) >= 0 && fflush(stdout) == 0) || problem_errno(error, "stdout");
}

static bool play_all(Match *match, GError **error)
{
    while (match->played < match->options->games) {
        if (!gomocup_start(match->engine, &match->play.request.rules,
                           match->play.request.control.base_ms > 0, error) ||
            !sit_down(match, error) || !play_game(match, error))
            return false;
        count_result(match);
        if (!print_record(match, error))
            return false;
    }
    return true;
}

bool match_run(Session *session, GError **error)
{
    const Model *model = session_model(session);
    g_autoptr(Gomocup) engine = gomocup_new(session);
    Match match = {.session = session, .model = model, .options = model->options, .engine = engine};

    if (learn_rules(&match, error))
        play_all(&match, error);
    /* No one will resume an engine's seat, so its opponent need not wait for that. */
    if (signals_ask_to_end())
        session_ask(session, ASK_LEAVE);
    score_print(&match.score);
    play_request_clear(&match.play);
    return !*error;
}
