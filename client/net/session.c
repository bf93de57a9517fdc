#include "client/net/session.h"

#include <string.h>

#include "client/base/explain.h"
#include "client/base/kept_seats.h"
#include "client/base/locale.h"
#include "client/base/my_games.h"
#include "client/base/progress.h"
#include "client/base/signals.h"
#include "client/net/correspondence.h"
#include "client/net/hot_seat.h"
#include "client/net/local.h"
#include "client/net/membership.h"
#include "client/net/pending.h"
#include "client/net/reconnect.h"
#include "common/base/error.h"

static void keep_token(Session *session)
{
    const Model *model = &session->model;
    const bool waiting = model->place == PLACE_WAITING;
    g_autoptr(GError) error = NULL;

    /* A puzzle ends with its connection. */
    if (*session->received.token && !model_in_puzzle(model))
        g_strlcpy(session->token, session->received.token, sizeof session->token);
    if (!waiting && (!model_is_seated(model) || model_in_puzzle(model)))
        session->token[0] = '\0';
    if (model_corresponds(model))
        correspondence_keep_seat(session);
    if (*session->entry_token)
        return;
    if (!*session->token || model_corresponds(model) ||
        !(waiting ? model->waiting.invitation : model_is_running(model)))
        seats_forget(&session->seats);
    else if (!seats_keep(&session->seats, waiting ? model->waiting.game : model->state.game.id,
                         session->token, &error))
        session_tell(session, SESSION_NEWS, "%s", error->message);
}

static void on_welcome(Session *session, const Welcome *welcome)
{
    if (welcome->motd && !session->ever_greeted)
        session_tell(session, SESSION_NEWS, tr("From the server: %s"), welcome->motd);
    reconnect_on_welcome(session);
}

static void on_bye(Session *session, const Message *message)
{
    const bool is_news = session->last_bye != message->bye;
    const bool final = bye_is_final(message->bye);

    g_free(session->farewell);
    session->farewell = explain(message);
    session->last_bye = message->bye;
    if (final) {
        seats_let_go(&session->seats);
        session_quit_game(session);
        pending_drop(session, TRAIT_ANY);
    }
    /* In play, the first reason is told together with the loss of the connection. */
    if (session->contact == CONTACT_UP ? !reconnect_is_planned(session)
        : final                        ? session->ever_greeted
                                       : session->model.cut_off && is_news)
        session_tell(session, final ? SESSION_REFUSAL : SESSION_NEWS, "%s", session->farewell);
    link_break(session->link, session->farewell);
}

static void on_error(Session *session, const Message *message, unsigned traits)
{
    const Model *model = &session->model;
    const bool wait_ended = (traits & TRAIT_REJOINS) && model->place == PLACE_WAITING &&
                            !model->waiting.invitation && !model->waiting.turn_ms &&
                            session->last_play;
    const bool lacks_key = message->error == ERROR_LOGIN_REQUIRED && model->options->engine;
    g_autofree char *sentence =
        lacks_key ? g_strdup(tr("That needs an account. A bot takes its key from INAROW_KEY; "
                                "inarow --login NAME --print-key gives one."))
                  : explain(message);

    /* A server that cannot read its store just now may be able to later. */
    if (message->error == ERROR_SERVER_FULL)
        seats_let_go(&session->seats);
    if (traits & TRAIT_REJOINS)
        session_quit_game(session);
    else if (message->error == ERROR_BAD_TOKEN || message->error == ERROR_SEAT_LOST)
        seats_forget(&session->seats);
    if ((traits & TRAIT_ENTERS) && message->error == ERROR_BAD_TOKEN)
        correspondence_forget_opened(session);
    if (!wait_ended)
        session_tell(session, SESSION_REFUSAL, "%s", sentence);
    else if (!session_is_busy(session))
        pending_add(session, session->link, "play", cJSON_Duplicate(session->last_play, true),
                    TRAIT_ENTERS);
}

static void on_notice(Session *session, const Message *message)
{
    g_autofree char *sentence = explain(message);

    if (message->notice != NOTICE_PAUSED) {
        session_tell(session, SESSION_NEWS, "%s", sentence);
        return;
    }
    model_set_paused(&session->model, true);
    session_tell(session, SESSION_NEWS, "%s", sentence);
    /* Its answer will show that the pause is over. */
    link_send(session->link, "{\"type\":\"ping\"}");
}

static void note_progress(Model *model)
{
    const State *state = &model->state;

    progress_note(state, model->you);
    if (progress_counts(state, model->you) &&
        level_of_number(progress_load().level) !=
            state->game.players[side_other(model->you)].computer)
        model->next_level = progress_load().level;
}

static void note_result(Session *session)
{
    Model *model = &session->model;
    const State *state = &model->state;
    Tally *tally = &model->tally;

    tally->own = model->hot_seat ? side_other(session->second_side) : model->you;
    if (!model_is_over(model) || !model_is_seated(model) ||
        strcmp(tally->counted, state->game.id) == 0)
        return;
    g_strlcpy(tally->counted, state->game.id, sizeof tally->counted);
    if (!model->options->engine)
        note_progress(model);
    if (!model->options->local && !model->options->engine && !model_in_puzzle(model))
        my_games_add(&model->options->invite_address.address, state);
    if (model->options->engine && model->options->task == TASK_ENTER)
        g_queue_push_tail(&session->finished,
                          g_memdup2(&(Finished){*state, model->you}, sizeof(Finished)));
    if (state->result.reason == REASON_ABORTED)
        return;
    tally->games++;
    tally->halves[0] +=
        state->result.winner == SIDE_NONE ? 1 : 2 * (state->result.winner == tally->own);
    tally->halves[1] = 2 * tally->games - tally->halves[0];
}

/* A friend gets in the way that this client has, unless the operator has named another. */
static void complete_invitation(const Options *options, Waiting *waiting)
{
    if (options->page && waiting->invitation) {
        g_snprintf(waiting->url, sizeof waiting->url, "%s/g/%s", options->page, waiting->game);
        g_snprintf(waiting->watch_url, sizeof waiting->watch_url, "%s/g/%s?watch", options->page,
                   waiting->watch);
    } else if (!options->page && !waiting->has_invite_address) {
        waiting->invite_address = options->invite_address;
        waiting->has_invite_address = true;
    }
}

static void on_game_message(Session *session, Message *message, unsigned traits)
{
    if (message->type == MESSAGE_WAITING)
        complete_invitation(session->model.options, &message->waiting);
    if (message->type == MESSAGE_HINT)
        message->hint.rows = session->model.state.game.rules.rows;
    if ((traits & TRAIT_LEAVES) && (traits & TRAIT_IN_GAME))
        kept_seats_remove(&session->seats, session->token);
    if (traits & TRAIT_ENTERS) {
        *session->token = *session->opened_token = '\0';
        model_clear(&session->model);
        session->model.tally = (Tally){0};
    }
    /* Between games, an entrant comes back to none. */
    if ((traits & TRAIT_LEAVES) ||
        ((traits & TRAIT_REJOINS) && message->type == MESSAGE_TOURNAMENT))
        session_quit_game(session);
    model_apply(&session->model, message, session->received.you);
    if (message->type == MESSAGE_STATE || message->type == MESSAGE_WAITING)
        keep_token(session);
    if (message->type == MESSAGE_STATE)
        note_result(session);
}

/* Asking again would get the same. */
static void on_unreadable_reply(Session *session, unsigned traits)
{
    const char *sentence = tr("The server's answer needs a newer inarow.");

    session_tell(session, SESSION_REFUSAL, "%s", sentence);
    if (!(traits & (TRAIT_ENTERS | TRAIT_REJOINS)))
        return;
    seats_let_go(&session->seats);
    session_quit_game(session);
    link_break(session->link, sentence);
}

/* The server lets no one watch a game that has not started. True if this one is waited for. */
static bool awaits_start(Session *session, const Message *reply, unsigned traits)
{
    const bool was_watch = (traits & TRAIT_ENTERS) != 0;

    if (was_watch ? reply->type != MESSAGE_ERROR || reply->error != ERROR_NOT_FOUND
                  : reply->type != MESSAGE_GAMES)
        return false;
    if (!was_watch && !session->told_of_wait)
        session_tell(session, SESSION_NEWS, "%s",
                     tr("That game has not started yet. Waiting for it..."));
    session->told_of_wait |= !was_watch;
    pending_await_game(session, was_watch);
    return true;
}

/* True if the player is to see the message itself. */
static bool take_in(Session *session, const Link *link)
{
    Message *message = &session->received.message;
    const MessageType type = message->type;
    const unsigned traits = pending_answer(session, session->received.id);

    if (session->contact == CONTACT_GREETING && type != MESSAGE_WELCOME && type != MESSAGE_BYE)
        return false;
    if (type == MESSAGE_UNKNOWN && traits)
        on_unreadable_reply(session, traits);
    if (type == MESSAGE_UNKNOWN || (session->second && !hot_seat_admits(session, link)))
        return false;
    reconnect_on_message(session);
    if (type == MESSAGE_CHAT && !traits && session->model.muted)
        return false;
    if ((traits & TRAIT_WATCHES) && awaits_start(session, message, traits))
        return false;
    if (session->model.paused && type != MESSAGE_NOTICE && type != MESSAGE_BYE) {
        model_set_paused(&session->model, false);
        session_tell(session, SESSION_NEWS, "%s", tr("The pause is over."));
    }
    if (correspondence_take(session, message, traits) || membership_take(session, message, traits))
        return false;
    if (type == MESSAGE_WELCOME)
        on_welcome(session, &message->welcome);
    else if (type == MESSAGE_BYE)
        on_bye(session, message);
    else if (type == MESSAGE_ERROR)
        on_error(session, message, traits);
    else if (type == MESSAGE_NOTICE)
        on_notice(session, message);
    else
        on_game_message(session, message, traits);
    if (traits & TRAIT_REJOINS)
        reconnect_finish(session);
    return type != MESSAGE_BYE && type != MESSAGE_ERROR && type != MESSAGE_NOTICE &&
           type != MESSAGE_PONG;
}

static bool take_message(Session *session)
{
    Link *const links[] = {session->link, session->second};

    for (size_t i = 0; i < G_N_ELEMENTS(links) && links[i]; i++)
        while (session->told.length == 0 && link_receive(links[i], &session->received))
            if (take_in(session, links[i]))
                return true;
    return false;
}

/* False if it was the server that ended the wait. */
static bool wait_for_more(Session *session, int fd, Millis until, Millis due,
                          SessionEventKind *kind)
{
    struct pollfd fds[] = {link_poll(session->link), {.fd = -1}, {.fd = fd, .events = POLLIN}};

    if (session->second)
        fds[1] = link_poll(session->second);
    const bool undisturbed = signals_poll(fds, G_N_ELEMENTS(fds), MIN(until, due));
    if (undisturbed && fds[0].revents)
        link_pump(session->link);
    if (undisturbed && fds[1].revents && session->second)
        link_pump(session->second);
    *kind = undisturbed && fds[2].revents ? SESSION_INPUT : SESSION_TIME;
    return !undisturbed || fds[2].revents || millis_steady() >= until;
}

SessionEvent session_wait(Session *session, int fd, Millis until)
{
    for (SessionEventKind kind = SESSION_TIME;;) {
        if (signals_ask_to_end())
            return (SessionEvent){.kind = SESSION_END};
        if (take_message(session))
            return (SessionEvent){SESSION_MESSAGE, &session->received.message,
                                  session->received.decoder.json, NULL};
        const Millis due =
            session->failure || session->told.length > 0 ? 0 : reconnect_tend(session);
        if (session->told.length > 0)
            return session_take_told(session);
        if (session->failure)
            return (SessionEvent){.kind = SESSION_END};
        if (wait_for_more(session, fd, until, due, &kind) && !signals_ask_to_end())
            return (SessionEvent){.kind = kind};
    }
}

SessionEvent session_await_reply(Session *session)
{
    for (;;) {
        const SessionEvent event = session_wait(session, -1, MILLIS_NEVER);
        if (event.kind == SESSION_NEWS)
            locale_print(stderr, "%s", event.sentence);
        if (event.kind == SESSION_END || event.kind == SESSION_REFUSAL ||
            (event.kind == SESSION_MESSAGE && !session_is_busy(session)))
            return event;
    }
}

const Message *session_await_message(Session *session, GError **error)
{
    const SessionEvent reply = session_await_reply(session);

    if (reply.kind == SESSION_REFUSAL)
        problem(error, "%s", reply.sentence);
    return reply.message;
}

static bool start_local_server(Session *session)
{
    int connections[2];

    session->local_server = local_start(connections, &session->failure);
    if (!session->local_server)
        return false;
    link_free(session->link);
    session->link = link_adopt(connections[0]);
    session->second = link_adopt(connections[1]);
    return true;
}

bool session_connect(Session *session)
{
    if (session->ever_greeted || session->failure ||
        (session->model.options->local && !start_local_server(session)))
        return !session->failure;
    reconnect_now(session);
    while (!session->ever_greeted && session_wait(session, -1, MILLIS_NEVER).kind != SESSION_END)
        continue;
    return session->ever_greeted;
}

Session *session_open(const Options *options, GError **error)
{
    Session *session = g_new0(Session, 1);

    model_init(&session->model, options);
    correspondence_open_session(session);
    if (!options->local && !options->engine)
        seats_open(&session->seats, &options->invite_address.address);
    membership_open(session);
    session->link = link_new(options, &session->failure);
    if (session->link &&
        ((options->file && options->task == TASK_REPLAY) || session_connect(session)))
        return session;
    session_close(session, error);
    return NULL;
}

void session_close(Session *session, GError **error)
{
    if (session->failure)
        g_propagate_error(error, session->failure);
    pending_drop(session, TRAIT_ANY);
    while (session->told.length > 0)
        session_take_told(session);
    g_clear_pointer(&session->link, link_free);
    g_clear_pointer(&session->second, link_free);
    if (session->local_server)
        local_stop(session->local_server);
    seats_close(&session->seats);
    correspondence_close_session(session);
    decode_clear(&session->received);
    model_clear(&session->model);
    g_queue_clear_full(&session->finished, g_free);
    cJSON_Delete(session->last_play);
    g_free(session->sentence);
    g_free(session->farewell);
    g_free(session);
}

bool session_was_dismissed(const Session *session)
{
    return session->farewell && bye_is_final(session->last_bye);
}

const Model *session_model(const Session *session)
{
    return &session->model;
}

bool session_take_finished(Session *session, State *state, Side *own)
{
    g_autofree Finished *finished = g_queue_pop_head(&session->finished);

    if (!finished)
        return false;
    *state = finished->state;
    *own = finished->own;
    return true;
}

bool session_is_busy(const Session *session)
{
    return session->pending.length > (pending_any(session, TRAIT_BACKGROUND) ? 1 : 0);
}

Millis session_lag(const Session *session)
{
    return session->lag;
}
