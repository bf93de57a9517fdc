#include <stdio.h>
#include <stdlib.h>

#include "client/base/game_file.h"
#include "client/base/locale.h"
#include "client/base/signals.h"
#include "client/bridge/match.h"
#include "client/bridge/prepare.h"
#include "client/contest/contest.h"
#include "client/export.h"
#include "client/net/correspondence.h"
#include "client/net/requests.h"
#include "client/one_shot_tasks.h"
#include "client/plain/plain.h"
#include "client/screen/screen.h"
#include "common/base/error.h"
#include "common/render/phrase.h"

static bool ask_for_task(Session *session, const Options *options, GError **error)
{
    static const Visit visits[] = {
        [TASK_JOIN] = VISIT_JOIN, [TASK_WATCH] = VISIT_WATCH, [TASK_REPLAY] = VISIT_RECORD};
    char address[ADDRESS_TEXT_SIZE];
    g_auto(PlayRequest) play = {0};

    Failure failure = {.lang = locale_lang()};

    if (options->task == TASK_PUZZLE)
        return session_puzzle(session,
                              strcmp(options->subject, "next") == 0 ? "" : options->subject,
                              &failure) ||
               problem_of_kind(error, PROBLEM_USAGE, "--puzzle: %s", failure.message);
    if (options->task == TASK_ENTER)
        return session_enter(session, options->subject);
    if (options->task == TASK_RESUME && options->subject) {
        OwnGame linked = {0};

        g_strlcpy(linked.token, options->subject, sizeof linked.token);
        correspondence_open(session, &linked);
        return true;
    }
    /* The login's answer may name a game that began on another device. */
    if (options->task == TASK_RESUME && !session_can_resume(session)) {
        correspondence_refresh(session, true);
        session_send(session, "who", NULL);
        session_await_reply(session);
    }
    if (options->task == TASK_RESUME)
        return session_resume(session) ||
               problem(error, tr("you have no unfinished game at %s"),
                       address_format(&options->invite_address.address, address));
    if (options->task != TASK_PLAY) {
        session_visit(session, visits[options->task], options->subject);
        return true;
    }
    if (!game_file_read_play(options, &play, error))
        return false;
    session_play(session, &play);
    return true;
}

static void show(Session *session, const Options *options, const Record *record, GameFile *file)
{
    if (options->plain || !screen_run(session, record, file))
        plain_run(session, record, file);
}

static void tell_how_to_resume(const Model *model)
{
    const bool kept = model->place == PLACE_WAITING
                          ? model->waiting.invitation || model_corresponds(model)
                          : model_is_playing(model) || model->entered;
    g_autofree char *server = options_name_server(model->options);

    if (kept && !model->options->local && !model_in_puzzle(model))
        locale_print(stdout,
                     model_corresponds(model)
                         ? tr("Your seat is kept. To go back, run inarow %s and choose y.")
                         : tr("Your seat is kept for a while. To go back: inarow %s --resume"),
                     server);
}

/* A game's link invites, then shows the game, and then its replay, as it does in a browser. */
static void suit_task_to_game(Session *session, Options *options)
{
    session_visit(session, VISIT_PEEK, options->subject);
    const Message *reply = session_await_reply(session).message;
    const Status status = reply && reply->type == MESSAGE_GAMES && reply->games.count > 0
                              ? reply->games.rows[0].status
                              : STATUS_WAITING;

    options->task = status == STATUS_OVER      ? TASK_REPLAY
                    : status == STATUS_PLAYING ? TASK_WATCH
                                               : TASK_JOIN;
}

static bool play_by_hand(Session *session, const Options *options, GError **error)
{
    g_autofree Record *record = NULL;
    g_autoptr(GameFile) file = NULL;

    if (options->task == TASK_REPLAY && options->file) {
        if (!(file = game_file_open(options, options->file, error)))
            return false;
    } else if (options->task != TASK_MENU) {
        if (!ask_for_task(session, options, error))
            return false;
        const SessionEvent reply = session_await_reply(session);
        if (reply.kind != SESSION_MESSAGE)
            return reply.kind == SESSION_END || problem(error, "%s", reply.sentence);
        if (reply.message->type == MESSAGE_TOURNAMENT)
            locale_print(stderr, tr("You have entered as %s."),
                         phrase_name(reply.message->tournament.you).text);
        if (reply.message->type == MESSAGE_RECORD)
            record = g_memdup2(&reply.message->record, sizeof *record);
    }
    show(session, options, record, file);
    tell_how_to_resume(session_model(session));
    return true;
}

static void run(int argc, char **argv, GError **error)
{
    g_auto(Options) options = {0};

    if (!options_parse(&options, argc, argv, error))
        return;
    if (options.answer) {
        locale_print(stdout, "%s", options.answer);
        return;
    }
    signals_init();
    if (options.task == TASK_EXPORT && options.file) {
        export_file(&options, error);
        return;
    }
    if (options.task == TASK_CONTEST) {
        contest_run(&options, error);
        return;
    }
    if (options.engine && !prepare_match(&options, error))
        return;
    Session *session = session_open(&options, error);
    if (!session)
        return;
    if (options.follows_link && !options.engine)
        suit_task_to_game(session, &options);
    const bool sound = options.engine                     ? match_run(session, error)
                       : options_ask_for_errand(&options) ? one_shot_tasks_run(session, error)
                       : options.task == TASK_EXPORT      ? export_stored(session, error)
                                                          : play_by_hand(session, &options, error);
    session_close(session, sound ? error : NULL);
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;

    locale_init();
    run(argc, argv, &error);
    fflush(stdout);
    if (error)
        locale_print(stderr, "inarow: %s", error->message);
    signals_pass_on();
    return error ? error->code : EXIT_SUCCESS;
}
