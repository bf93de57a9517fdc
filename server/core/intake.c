#include "server/core/intake.h"

#include "server/core/failover/session.h"
#include "server/core/games/audience.h"
#include "server/core/games/prompt.h"
#include "server/core/games/seating.h"
#include "server/core/peers/send.h"
#include "server/core/requests/dispatch.h"
#include "server/edge/admission.h"
#include "server/edge/outbox.h"

static void turn_away_http(Hub *hub, Peer *peer)
{
    hub->edge->stats.refusals[REFUSAL_HTTP]++;
    peer_log(hub, peer, "%s: turned away an HTTP request", peer_describe(hub, peer).text);
    g_autofree char *url = hub->ports.peer.page_url(peer->client.handle);
    g_autofree char *sentence =
        url ? g_strdup_printf("This port is for inarow and nc. The page is at %s/", url)
            : g_strdup(
                  "This is an inarow game server, not a web server. Connect with inarow or nc.");
    seating_dismiss(hub, peer, BYE_NOT_INAROW, sentence);
}

static void answer_interrupt(Hub *hub, Peer *peer)
{
    if (!peer->has_asked)
        peer->client.form = FORM_TEXT;
    peer->has_asked = true;
    if (peer->client.form == FORM_TEXT)
        send_sentence(hub, peer, MESSAGE_OK, N_("\nTo close the connection, type quit."));
}

/* False if it must be run again later. */
static bool run_input(Hub *hub, Peer *peer, const PeerInput *input)
{
    if (input->kind == INPUT_INTERRUPT)
        answer_interrupt(hub, peer);
    else if (input->kind == INPUT_SESSION && session_take_settings(hub, peer, input))
        return true;
    else if (input->kind == INPUT_HTTP)
        turn_away_http(hub, peer);
    else if (input->kind == INPUT_TOO_LONG || input->length > 0)
        return dispatch_line(hub, peer, input);
    return true;
}

static bool step_open(Hub *hub, Peer *peer)
{
    const bool held = peer->hold != HOLD_NONE || (peer->client.congested && !peer->client.hung_up);
    if (peer->game && peer->side == SIDE_NONE && !hub->stats.paused)
        audience_catch_up(hub, peer);
    const PeerInput input =
        held ? (PeerInput){.kind = INPUT_NOTHING} : hub->ports.peer.peek(peer->client.handle);

    if (input.kind == INPUT_NOTHING && !peer->client.hung_up)
        return false;
    /* Otherwise a stalled commit would let one connection pile up output without bound. */
    if (hub->commit == COMMIT_UNDER_WAY && outbox_owes(&peer->client)) {
        peer->client.put_off = true;
        return false;
    }
    if (input.kind == INPUT_ENDED || input.kind == INPUT_NOTHING) {
        seating_close(hub, peer);
        return false;
    }
    hub->harmless_from = G_MAXUINT;
    if (run_input(hub, peer, &input))
        hub->ports.peer.take(peer->client.handle);
    if (!hub->stats.paused && hub->harmless_from != G_MAXUINT)
        outbox_release_early(hub->edge, hub->harmless_from, intake_seal, intake_settle);
    return !peer_is_closed(peer);
}

/* The end of the pause wakes everyone. Until then only an operator is answered, past the outbox,
 * and not one whose last reply waits there for the commit. */
static bool step_in_pause(Hub *hub, Peer *peer)
{
    if (peer->client.role != ROLE_OPERATOR || outbox_owes(&peer->client))
        return false;
    const bool more = step_open(hub, peer);
    intake_seal(hub, &peer->client);
    outbox_release_client(hub->edge, &peer->client);
    intake_settle(hub, &peer->client);
    return more;
}

static bool step(void *context, Client *client)
{
    Hub *hub = context;

    return (hub->stats.paused ? step_in_pause : step_open)(hub, (Peer *)client);
}

/* Dismisses it if it is idle, and sets its deadline anew. */
static void check_idle(Hub *hub, Peer *peer)
{
    const Millis timeout = hub->policy.idle_timeout;

    if (timeout == 0 || peer_is_closed(peer))
        return;
    if (peer->active_at == MILLIS_NEVER || peer_tournament(peer) ||
        (peer->game && peer->game->stored.status != STATUS_OVER))
        peer->active_at = hub->now;
    if (hub->now < peer->active_at + timeout) {
        deadline_set(hub->deadlines, &peer->deadline, peer->active_at + timeout);
        return;
    }
    g_autofree char *sentence =
        g_strdup_printf(i18n(peer->client.lang, "Closing, since no line has come for %g s."),
                        (double)timeout / 1000);
    hub->edge->stats.refusals[REFUSAL_IDLE]++;
    peer_log(hub, peer, "%s: closed as idle", peer_describe(hub, peer).text);
    seating_dismiss(hub, peer, BYE_IDLE, sentence);
}

static void expire(void *hub, Deadline *deadline)
{
    Peer *peer = OWNER_OF(deadline, Peer, deadline);

    if (peer->hold == HOLD_TIME)
        peer_release(hub, peer);
    check_idle(hub, peer);
}

static void welcome(void *context, Client *client, const Arrival *arrival)
{
    Hub *hub = context;
    Peer *peer = (Peer *)client;

    peer->deadline.expire = expire;
    deadline_set(hub->deadlines, &peer->deadline, hub->now);
    if (!arrival->returning)
        outbox_send_now(hub->edge, client->handle, FORM_JSON,
                        &(Message){MESSAGE_WELCOME, .welcome = {hub->policy.motd}});
}

static bool is_player(const Client *client)
{
    return ((const Peer *)client)->side != SIDE_NONE;
}

static bool has_enough(void *context)
{
    const Hub *hub = context;

    return journal_rows(hub->journal) >= hub->rows_before_requests + JOURNAL_ROWS_A_PASS;
}

EdgeService intake_service(Hub *hub)
{
    return (EdgeService){hub, peer_create, welcome, step, peer_forget, is_player, has_enough};
}

void intake_seal(void *context, Client *client)
{
    Hub *hub = context;

    prompt_send(hub, (Peer *)client);
    if (hub->ports.peer.seal)
        hub->ports.peer.seal(client->handle, ((const Peer *)client)->hold == HOLD_SEARCH);
}

void intake_settle(void *context, Client *client)
{
    const Hub *hub = context;

    if (hub->ports.peer.settle)
        hub->ports.peer.settle(client->handle);
    if (!client->out)
        admission_finish(hub->edge, client);
}
