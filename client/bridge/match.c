#include "client/bridge/match.h"

#include <stdio.h>

#include "client/base/game_file.h"
#include "client/base/locale.h"
#include "client/base/signals.h"
#include "client/bridge/entry.h"
#include "client/bridge/openings.h"
#include "client/bridge/records.h"
#include "client/bridge/score.h"
#include "client/bridge/standby.h"
#include "client/bridge/turns.h"
#include "client/net/requests.h"
#include "common/base/error.h"
#include "common/render/narrate.h"
#include "common/render/phrase.h"

enum { SEAT_PATIENCE_MS = 3000 };

typedef struct {
    Session *session;
    const Model *model;
    const Options *options;
    Turns blank;
    PlayRequest play; /* for --join, only its rules and clock */
    bool alternates;
    bool by_rematch;     /* there is no other way to meet an invited opponent again */
    bool by_setup;       /* the games begin with an opening that is set up */
    GPtrArray *openings; /* NULL for random ones */
    Board *opening;
    Side first_seat; /* the one that it began the last game in */
    int played;
    Score score;
} Match;

static bool learn_rules(Match *match, GError **error)
{
    Request *request = &match->play.request;

    if (match->options->task != TASK_JOIN) {
        if (!game_file_read_play(match->options, &match->play, error))
            return false;
        match->alternates = !request_has(request, "seat");
        match->by_rematch = request->opponent == OPPONENT_FRIEND;
        return true;
    }
    match->by_rematch = true;
    session_visit(match->session, VISIT_PEEK, match->options->subject);
    const Message *reply = session_await_message(match->session, error);
    if (!reply || reply->type != MESSAGE_GAMES || reply->games.count != 1)
        return false;
    request->rules = reply->games.rows->rules;
    request->control = reply->games.rows->control;
    return true;
}

static bool learn_openings(Match *match, GError **error)
{
    const Options *options = match->options;
    const Request *request = &match->play.request;

    match->by_setup =
        (options->opening > 0 || options->openings) && options->task != TASK_JOIN &&
        !request_has_start(request) && request->rules.opening == OPENING_FREE &&
        (request->opponent == OPPONENT_COMPUTER || request->opponent == OPPONENT_FRIEND);
    if (match->by_rematch && options->task != TASK_JOIN && request->rules.opening == OPENING_FREE)
        match->opening = request_start_board(request, &request->rules, &(Failure){0});
    if (!options->openings)
        return true;
    if (!match->by_setup)
        return problem_of_kind(error, PROBLEM_USAGE, "%s",
                               tr("--openings is for games with the computer or an invited friend, "
                                  "with the free opening"));
    match->openings = openings_read(options, &request->rules, error);
    return match->openings != NULL;
}

/* Each is played from both sides, unless the engine keeps its seat. */
static void choose_opening(Match *match)
{
    const int games_each = match->alternates || match->by_rematch ? 2 : 1;
    const GPtrArray *list = match->openings;

    if (match->played % games_each != 0)
        return;
    board_free(match->opening);
    match->opening = list ? board_copy(list->pdata[(guint)(match->played / games_each) % list->len])
                          : openings_random(&match->play.request.rules, match->options->opening,
                                            &(Rng){g_random_int()});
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
    if (!session_await_message(match->session, error))
        return false;
    play_request_set_seat(&match->play, SIDE_NONE);
    session_play(match->session, &match->play);
    return session_await_message(match->session, error) != NULL;
}

/* One who has joined plays the host's openings. */
static bool may_accept(const Match *match)
{
    return match->options->task == TASK_JOIN && model_is_over(match->model) &&
           model_may(match->model, ACTION_DECLINE);
}

static bool await_start(Match *match, GError **error)
{
    const Model *model = match->model;
    /* Between the games of a match, a short wait is not worth a line. */
    Millis until = millis_steady() + (match->played > 0 ? SEAT_PATIENCE_MS : 0);

    while (model->place == PLACE_WAITING || model_has_own_offer(model) ||
           session_is_busy(match->session) || may_accept(match)) {
        if (may_accept(match) && !session_is_busy(match->session))
            session_ask(match->session, ASK_REMATCH);
        if (millis_steady() >= until && !model->cut_off) {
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
           problem(error, "%s", tr("the opponent has declined to play, or has left"));
}

static bool sit_down(Match *match, GError **error)
{
    if (match->by_setup)
        choose_opening(match);
    /* The host names the position, even an empty one, so that it accepts no other. */
    if (match->played > 0 && match->by_rematch && match->opening) {
        session_rematch_from(match->session, match->opening);
    } else if (match->played > 0 && match->by_rematch) {
        session_ask(match->session, ASK_REMATCH);
    } else if (match->options->task == TASK_JOIN) {
        session_visit(match->session, VISIT_JOIN, match->options->subject);
    } else {
        if (match->played > 0 && match->alternates)
            play_request_set_seat(&match->play, side_other(match->first_seat));
        if (match->by_setup)
            play_request_set_position(&match->play, match->opening);
        session_play(match->session, &match->play);
    }
    return session_await_message(match->session, error) && await_start(match, error);
}

static bool play_game(Match *match, GError **error)
{
    const Model *model = match->model;
    Turns turns = match->blank;
    bool staying = true;

    turns.from_setup = match->by_setup;
    turns.board = board_new_free(&model->state.game.rules);
    match->first_seat = model->you;
    while (staying && (model_is_running(model) || session_is_busy(match->session))) {
        turns_act(&turns);
        if (model_is_running(model) || session_is_busy(match->session))
            staying = wait_a_little(match, MILLIS_NEVER, error);
    }
    board_free(turns.board);
    return staying &&
           (model->place == PLACE_GAME || problem(error, "%s", tr("the engine has lost its seat")));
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

static bool play_all(Match *match, GError **error)
{
    match->blank.control = match->play.request.control;
    while (match->played < match->options->games) {
        if (!turns_prepare(&match->blank, &match->play.request.rules, error) ||
            !sit_down(match, error) || !play_game(match, error))
            return false;
        count_result(match);
        if (!records_print(match->session, match->model->state.game.id, &match->score, error))
            return false;
    }
    return true;
}

bool match_run(Session *session, GError **error)
{
    const Model *model = session_model(session);
    g_auto(GStrv) argv = program_split_command(model->options->engine);
    Program program = {argv, -1, .quiet = model->options->quiet};
    g_autoptr(Gomocup) engine = gomocup_new(session, &program);
    Bot bot = {session, .program = &program};
    Match match = {
        session, model, model->options,
        .blank = {session, engine, model->options->is_bot ? &bot : NULL, .program = &program}};

    if (model->options->task == TASK_ENTER)
        entry_run(&match.blank, error);
    else if (model->options->task == TASK_ACCEPT)
        standby_run(&match.blank, error);
    else if (learn_rules(&match, error) && learn_openings(&match, error))
        play_all(&match, error);
    /* No one will resume an engine's seat, so its opponent need not wait for that. One that stands
     * by does come back. */
    if (signals_ask_to_end() && model->options->task != TASK_ACCEPT)
        session_ask(session, ASK_LEAVE);
    score_print(&match.score);
    bot_stop(&bot);
    play_request_clear(&match.play);
    g_clear_pointer(&match.openings, g_ptr_array_unref);
    board_free(match.opening);
    return !*error;
}
