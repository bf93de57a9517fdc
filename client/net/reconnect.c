#include "client/net/reconnect.h"

#include <errno.h>

#include "client/base/locale.h"
#include "client/net/membership.h"
#include "client/net/pending.h"
#include "common/base/error.h"

enum {
    QUIET_MS = 4000,
    ANSWER_MS = 6000,
    BACK_OFF_MIN_MS = 100,
    BACK_OFF_MAX_MS = 3000,
    REMATCH_PATIENCE_MS = 60000,
    REQUEST_PATIENCE_MS = 30000,
    SLOW_PATIENCE_MS = 120000,
    STEADY_MS = 5000, /* a connection that lasts this long starts the back-off afresh */
    GIVE_UP_MINUTES = 30,
};

/* Outside a game or a tournament, the connection is only made when a request needs it. */
static bool is_in_play(const Session *session)
{
    return session->model.place == PLACE_WAITING || model_is_running(&session->model) ||
           *session->followed || session->model.options->task == TASK_ACCEPT;
}

/* After a game, two people who are both still there may yet want a rematch. */
static bool may_rematch(const Session *session)
{
    const Model *model = &session->model;

    return model_may(model, ACTION_REMATCH) && !model_against_computer(model) &&
           !pending_any(session, TRAIT_ENTERS | TRAIT_LEAVES) &&
           !(session->farewell && session->last_bye == BYE_IDLE) &&
           !(model->cut_off && millis_steady() - session->lost_at > REMATCH_PATIENCE_MS);
}

/* A request that may have arrived is worth some patience: it may have taken a seat. */
static bool awaits_reply(const Session *session)
{
    return pending_first_sent(session) > 0 &&
           millis_steady() - pending_first_sent(session) < REQUEST_PATIENCE_MS;
}

bool reconnect_is_planned(const Session *session)
{
    return is_in_play(session) || awaits_reply(session) ||
           (may_rematch(session) && (session->contact == CONTACT_UP || session->model.cut_off));
}

static bool is_needed(const Session *session)
{
    return is_in_play(session) || session->pending.length > 0 || session->model.cut_off;
}

void reconnect_now(Session *session)
{
    g_clear_pointer(&session->farewell, g_free);
    session->contact = CONTACT_GREETING;
    session->due = millis_steady() + ANSWER_MS;
    if (!session->local_server)
        link_connect(session->link);
}

void reconnect_hang_up(Session *session)
{
    link_break(session->link, "");
    session->contact = CONTACT_DOWN;
    session->due = millis_steady();
}

bool reconnect_can_hang_up(const Session *session)
{
    return !session->local_server && !is_in_play(session) && !may_rematch(session);
}

void reconnect_finish(Session *session)
{
    if (session->model.cut_off)
        session_tell(session, SESSION_NEWS, "%s", tr("Connected again."));
    model_set_cut_off(&session->model, false);
    session->contact = CONTACT_UP;
    reconnect_on_message(session);
    pending_flush(session);
}

void reconnect_on_welcome(Session *session)
{
    if (session->contact != CONTACT_GREETING)
        return;
    session->ever_greeted = true;
    session->greeted_at = millis_steady();
    session->due = millis_steady() + ANSWER_MS;
    session->contact = CONTACT_REJOINING;
    pending_greet(session->link, &session->model, session->model.options->name);
    membership_greet(session);
    if (!pending_rejoin(session))
        reconnect_finish(session);
}

void reconnect_on_message(Session *session)
{
    /* Until then, talk is no sign of progress. */
    if (session->contact != CONTACT_UP)
        return;
    session->pinged = false;
    session->due = millis_steady() + QUIET_MS;
}

static char *describe_failure(const Session *session, const char *cause)
{
    const InviteAddress *invite_address = &session->model.options->invite_address;
    char address[ADDRESS_TEXT_SIZE];

    if (session->local_server)
        return g_strdup(tr("the inarowd that was started for offline play has stopped"));
    address_format(&invite_address->address, address);
    if (session->farewell)
        return g_strdup_printf("%s: %s", address, session->farewell);
    if (g_strcmp0(cause, g_strerror(ECONNREFUSED)) == 0 && !session->model.options->page)
        return g_strdup_printf(tr("no server answers at %s. Start one with \"inarowd --listen "
                                  "%s\", or play without one: \"inarow --local\""),
                               address, address);
    return g_strdup_printf(tr("cannot reach the server at %s: %s"), address, cause);
}

static void try_again_later(Session *session)
{
    if (!session->model.cut_off) {
        session->lost_at = millis_steady();
        session_tell(session, SESSION_NEWS, "%s%s%s", session->farewell ? session->farewell : "",
                     session->farewell ? " " : "", tr("The connection is lost. Trying again..."));
    }
    model_set_cut_off(&session->model, true);
}

/* At random, so that a restarted server's players do not all come at once. */
static void back_off(Session *session, bool was_steady)
{
    session->back_off = was_steady ? BACK_OFF_MIN_MS
                                   : CLAMP(session->back_off * 2, BACK_OFF_MIN_MS, BACK_OFF_MAX_MS);
    session->due = millis_steady() +
                   g_random_int_range((gint32)session->back_off / 2, (gint32)session->back_off);
}

static void on_broken(Session *session, const char *cause)
{
    const bool was_up = session->contact == CONTACT_UP;
    const bool hopeless = session->model.cut_off && session->model.options->task != TASK_ACCEPT &&
                          millis_steady() - session->lost_at > (Millis)GIVE_UP_MINUTES * 60 * 1000;
    g_autofree char *failure = describe_failure(session, cause);

    const bool may_return =
        is_in_play(session) || (may_rematch(session) && (was_up || session->model.cut_off));

    session->contact = CONTACT_DOWN;
    back_off(session, was_up && millis_steady() - session->greeted_at > STEADY_MS);
    model_set_paused(&session->model, false);
    if (link_is_garbled(session->link) && session->pending.length > 0 && was_up) {
        pending_drop(session, TRAIT_ANY);
        session_tell(session, SESSION_REFUSAL, tr("Sorry: %s."), failure);
    }
    if (!pending_rewind(session))
        session_tell(session, SESSION_REFUSAL, "%s",
                     tr("Your last request may not have reached the server."));
    if (!session->ever_greeted || session->local_server || hopeless) {
        problem(&session->failure, "%s", failure);
    } else if (may_return || awaits_reply(session)) {
        try_again_later(session);
    } else if (session->pending.length > 0 && (!was_up || pending_first_sent(session) > 0)) {
        pending_drop(session, TRAIT_ANY);
        session_tell(session, SESSION_REFUSAL, tr("Sorry: %s."), failure);
    }
}

static void on_due(Session *session)
{
    if (session->contact == CONTACT_DOWN) {
        reconnect_now(session);
        return;
    }
    /* A ping's answer waits behind that of a slow request. */
    const bool may_be_busy = pending_any(session, TRAIT_SLOW) &&
                             !model_is_playing(&session->model) &&
                             millis_steady() - pending_first_sent(session) < SLOW_PATIENCE_MS;
    if (session->contact == CONTACT_UP && !session->pinged)
        link_send(session->link, "{\"type\":\"ping\"}");
    else if (session->contact != CONTACT_UP || !may_be_busy)
        link_time_out(session->link);
    session->pinged = true;
    session->due = millis_steady() + ANSWER_MS;
}

static bool has_something_due(const Session *session)
{
    /* A paused server answers nothing, and a private one cannot go silent. */
    if (session->contact == CONTACT_UP)
        return is_needed(session) && !session->model.paused && !session->local_server;
    return session->contact != CONTACT_DOWN || is_needed(session);
}

Millis reconnect_tend(Session *session)
{
    if (has_something_due(session) && millis_steady() >= session->due)
        on_due(session);
    while (session->contact == CONTACT_GREETING && link_cause(session->link) &&
           link_try_another(session->link))
        session->due = millis_steady() + ANSWER_MS;
    if (session->contact != CONTACT_DOWN && link_cause(session->link))
        on_broken(session, link_cause(session->link));
    if (!reconnect_is_planned(session))
        model_set_cut_off(&session->model, false);
    const Millis next = pending_flush(session);
    return has_something_due(session) ? MIN(session->due, next) : next;
}
