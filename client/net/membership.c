#include "client/net/membership.h"

#include <string.h>

#include "client/base/locale.h"
#include "client/base/secrets.h"
#include "client/net/pending.h"
#include "common/base/error.h"
#include "common/base/text.h"
#include "common/render/people.h"

static const InviteAddress *server_of(const Session *session)
{
    return &session->model.options->invite_address;
}

/* A person's own key must not make their account a bot's. */
static bool keeps_key(const Session *session)
{
    const Options *options = session->model.options;

    return (!options->key || options->task >= TASK_REGISTER) && !options->engine &&
           !options->local && !options->print_key;
}

void membership_open(Session *session)
{
    const Options *options = session->model.options;
    g_autofree char *kept =
        keeps_key(session) ? secrets_load(server_of(session), SECRET_LOGIN) : NULL;

    if (!options->local && options->task != TASK_REGISTER && options->task != TASK_LOGIN)
        text_copy_safe(session->key, sizeof session->key,
                       options->key ? options->key
                       : kept       ? kept
                                    : "");
}

static void send_unasked(const Session *session, const char *type, cJSON *fields)
{
    g_autofree char *line = pending_line(type, fields);

    link_send(session->link, line);
}

void membership_greet(Session *session)
{
    cJSON *login = *session->key ? pending_field("key", session->key) : NULL;

    if (login && session->model.options->engine)
        cJSON_AddTrueToObject(login, "bot");
    if (login)
        send_unasked(session, "login", login);
    if (*session->followed && !*session->entry_token)
        send_unasked(session, "follow", pending_field("tournament", session->followed));
}

static void keep(Session *session, const char *name, const char *secret)
{
    g_autoptr(GError) error = NULL;

    if (!secrets_keep(server_of(session), name, secret, &error))
        session_tell(session, SESSION_NEWS, "%s", error->message);
}

/* Another client may have kept a newer key meanwhile. */
static void forget_key(Session *session)
{
    g_autofree char *kept = secrets_load(server_of(session), SECRET_LOGIN);

    if (g_strcmp0(kept, session->key) == 0)
        secrets_forget(server_of(session), SECRET_LOGIN);
    *session->key = '\0';
    session->model.self = (Self){0};
}

static void leave_tournament(Session *session)
{
    if (*session->entry_token && !model_is_playing(&session->model))
        seats_forget(&session->seats);
    *session->entry_token = *session->followed = '\0';
    session->model.entered = false;
}

static void take_entry(Session *session, const char *tournament, const char *token)
{
    g_strlcpy(session->followed, tournament, sizeof session->followed);
    g_strlcpy(session->entry_token, token, sizeof session->entry_token);
    session->model.entered = true;
    seats_keep(&session->seats, tournament, token, NULL);
}

static void take_tournament(Session *session, const TournamentView *view, unsigned traits)
{
    if (*view->token && *view->you)
        take_entry(session, view->id, view->token);
    else if (*view->token)
        keep(session, view->id, view->token);
    if ((traits & TRAIT_FOLLOWS) && !*session->entry_token)
        g_strlcpy(session->followed, view->id, sizeof session->followed);
    if (view->stage > STAGE_RUNNING)
        secrets_forget(server_of(session), view->id);
    if (view->stage > STAGE_RUNNING && strcmp(view->id, session->followed) == 0)
        leave_tournament(session);
}

static void tell_of_challenge(Session *session, const Message *message)
{
    const Model *model = &session->model;
    g_autoptr(GString) text = g_string_new(NULL);
    const TextWriter writer = model_writer(model, text);

    if (message->type == MESSAGE_CHALLENGE) {
        narrate_challenge(&writer, &message->challenge);
        write_text(&writer, "To answer, choose a (Account) in the menu.");
    } else {
        narrate_challenge_over(&writer, &message->challenge_over);
    }
    if (message->type == MESSAGE_CHALLENGE_OVER && model->place == PLACE_WAITING &&
        strcmp(model->waiting.game, message->challenge_over.game.id) == 0)
        session_quit_game(session);
    session_tell(session,
                 model->place == PLACE_NOWHERE && model->options->engine ? SESSION_REFUSAL
                                                                         : SESSION_NEWS,
                 "%s", g_strchomp(g_strdelimit(text->str, "\n", ' ')));
}

static void tell_of_withdrawal(Session *session)
{
    session_tell(session, SESSION_NEWS,
                 tr("You get no further games in the tournament. To come back in, enter %s again."),
                 session->followed);
}

static bool take_error(Session *session, const Message *message, unsigned traits)
{
    if ((traits & TRAIT_REJOINS) &&
        (session->model.place != PLACE_GAME || *session->model.state.game.tournament))
        leave_tournament(session);
    if (traits || !*session->key ||
        (message->error != ERROR_BAD_LOGIN && message->error != ERROR_RATE_LIMITED))
        return false;
    if (session->model.options->key && !session->failure)
        problem(&session->failure, "INAROW_KEY: %s", message->text);
    else
        session_tell(session, SESSION_NEWS, "%s",
                     tr("Your login has ended, so you are a guest. Log in again."));
    forget_key(session);
    return true;
}

bool membership_take(Session *session, const Message *message, unsigned traits)
{
    const MessageType type = message->type;

    if (type == MESSAGE_ERROR)
        return take_error(session, message, traits);
    if (type == MESSAGE_ACCOUNT && (traits & TRAIT_LOGS_IN)) {
        g_strlcpy(session->key, message->account.key, sizeof session->key);
        if (keeps_key(session))
            keep(session, SECRET_LOGIN, session->key);
    }
    if (((traits & TRAIT_LOGS_OUT) && type == MESSAGE_OK) ||
        (type == MESSAGE_BYE && message->bye == BYE_BANNED && pending_any(session, TRAIT_LOGS_OUT)))
        forget_key(session);
    if (traits & TRAIT_WITHDRAWS)
        tell_of_withdrawal(session);
    if ((traits & TRAIT_WITHDRAWS) || session->received.withdrawn ||
        (type == MESSAGE_NOTICE &&
         (message->notice == NOTICE_REMOVED || message->notice == NOTICE_WITHDRAWN)))
        leave_tournament(session);
    if (type == MESSAGE_BYE && bye_is_final(message->bye)) {
        seats_let_go(&session->seats);
        leave_tournament(session);
    }
    if (type == MESSAGE_TOURNAMENT)
        take_tournament(session, &message->tournament, traits);
    if (type == MESSAGE_STATE && *message->state.game.tournament && *session->received.token &&
        !session->received.withdrawn)
        take_entry(session, message->state.game.tournament, session->received.token);
    if ((type == MESSAGE_CHALLENGE || type == MESSAGE_CHALLENGE_OVER) &&
        session->model.options->task != TASK_ACCEPT)
        tell_of_challenge(session, message);
    return false;
}
