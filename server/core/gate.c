#include "server/core/gate.h"

#include "server/core/game/seating.h"
#include "server/core/people/outbox.h"
#include "server/core/people/sanctions.h"
#include "server/core/people/scheduler.h"

/* So many may arrive past a limit, to be told of it once their transport is ready. */
enum { ARRIVALS_PAST_A_LIMIT = 4, CONNECT_MICROS = 50 };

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
    g_autofree char *sentence = g_strdup_printf(
        i18n(peer->lang, "Closing, since no line has come for %g s."), (double)timeout / 1000);
    hub->stats.refusals[REFUSAL_IDLE]++;
    peer_log(hub, peer, "%s: closed as idle", peer_describe(hub, peer).text);
    seating_dismiss(hub, peer, BYE_IDLE, sentence);
}

static void expire(Hub *hub, Deadline *deadline)
{
    Peer *peer = OWNER_OF(deadline, Peer, deadline);

    if (peer->hold == HOLD_TIME)
        scheduler_release(hub, peer);
    check_idle(hub, peer);
}

/* REFUSAL_KINDS if neither limit is passed by more than `spare`. */
static Refusal find_excess(const Hub *hub, const Arrival *arrival, int64_t spare)
{
    if (hub->peers.length >= hub->policy.max_connections + spare)
        return REFUSAL_CONNECTIONS;
    if (!arrival->trusted && origins_connections(hub, hub->ports.peer.endpoint(arrival->handle)) >=
                                 hub->policy.max_per_address + spare)
        return REFUSAL_ADDRESS;
    return REFUSAL_KINDS;
}

static Refusal find_refusal(const Hub *hub, const Arrival *arrival, int64_t spare)
{
    if (arrival->role == ROLE_OPERATOR)
        return REFUSAL_KINDS;
    if (sanctions_find(hub, SANCTION_BAN, hub->ports.peer.endpoint(arrival->handle)))
        return REFUSAL_BANNED;
    if (arrival->returning)
        return REFUSAL_KINDS;
    const Refusal excess = find_excess(hub, arrival, spare);
    return excess == REFUSAL_KINDS && hub->stats.paused ? REFUSAL_PAUSED : excess;
}

static char *explain(const Hub *hub, Refusal refusal)
{
    const bool by_address = refusal == REFUSAL_ADDRESS;

    if (refusal == REFUSAL_BANNED)
        return g_strdup("The operator has banned your address.");
    if (refusal == REFUSAL_PAUSED)
        return g_strdup("The server cannot store games just now. Try again soon.");
    return g_strdup_printf("The server takes at most %" G_GINT64_FORMAT " connections%s.",
                           by_address ? hub->policy.max_per_address : hub->policy.max_connections,
                           by_address ? " from one address" : "");
}

/* Also shows the operator an address that gets nothing but refusals. */
static bool may_remark(Hub *hub, const Arrival *arrival)
{
    Origin *origin =
        origins_enter(hub, arrival->trusted ? NULL : hub->ports.peer.endpoint(arrival->handle));
    const bool may = origins_try(hub, origin, SHARE_REMARKS);

    origins_spend(hub, origin, SHARE_WORK, CONNECT_MICROS);
    origins_exit(hub, origin);
    return may;
}

static bool is_worth_a_handshake(Hub *hub, const Arrival *arrival)
{
    return !sanctions_find(hub, SANCTION_BAN, hub->ports.peer.endpoint(arrival->handle)) ||
           may_remark(hub, arrival);
}

static void refuse(Hub *hub, const Arrival *arrival, Refusal refusal)
{
    g_autofree char *sentence = explain(hub, refusal);
    const ByeReason reason = refusal == REFUSAL_PAUSED   ? BYE_PAUSED
                             : refusal == REFUSAL_BANNED ? BYE_BANNED
                                                         : BYE_SERVER_FULL;

    hub->stats.refusals[refusal]++;
    if (may_remark(hub, arrival))
        context_log(hub, LOG_LEVEL_INFO, "%s: refused: %s",
                    endpoint_text(hub->ports.peer.endpoint(arrival->handle)).text, sentence);
    if (arrival->ready)
        outbox_send_now(hub, arrival->handle, FORM_JSON,
                        &(Message){MESSAGE_BYE, sentence, .bye = reason});
}

static void welcome(Hub *hub, Peer *peer, const Arrival *arrival)
{
    peer->phase = PEER_OPEN;
    hub->stats.connections += peer->role == ROLE_PLAYER;
    peer->deadline.expire = expire;
    deadline_set(hub->deadlines, &peer->deadline, hub->now);
    if (hub->ports.relay.admit)
        hub->ports.relay.admit(hub->ports.relay.context, peer, arrival);
    else if (!arrival->returning)
        outbox_send_now(hub, peer->handle, FORM_JSON,
                        &(Message){MESSAGE_WELCOME, .welcome = {hub->policy.motd}});
}

Peer *gate_connect(Hub *hub, const Arrival *arrival)
{
    const Refusal refusal = arrival->ready ? find_refusal(hub, arrival, 0)
                                           : find_excess(hub, arrival, ARRIVALS_PAST_A_LIMIT);

    if (refusal != REFUSAL_KINDS) {
        refuse(hub, arrival, refusal);
        hub->ports.peer.close(arrival->handle);
        return NULL;
    }
    if (!arrival->ready && !is_worth_a_handshake(hub, arrival)) {
        hub->stats.refusals[REFUSAL_BANNED]++;
        hub->ports.peer.close(arrival->handle);
        return NULL;
    }
    Peer *peer = peer_new(hub, arrival);
    origins_spend(hub, peer->origin, SHARE_WORK, CONNECT_MICROS);
    if (arrival->ready)
        welcome(hub, peer, arrival);
    return peer;
}

/* False if it is refused, and freed. */
static bool settle_address(Hub *hub, Peer *peer, bool trusted, bool for_good)
{
    const Arrival arrival = {peer->handle, peer->role, trusted, .ready = true};
    Origin *earlier = peer->origin;

    scheduler_remove(peer);
    peer->origin = origins_enter(hub, trusted ? NULL : peer_endpoint(hub, peer));
    origins_exit(hub, earlier);
    /* It is counted already. */
    const Refusal refusal = find_refusal(hub, &arrival, for_good ? 1 : ARRIVALS_PAST_A_LIMIT + 1);
    if (refusal == REFUSAL_KINDS || (refusal == REFUSAL_PAUSED && !for_good)) {
        scheduler_wake(hub, peer);
        return true;
    }
    refuse(hub, &arrival, refusal);
    gate_turn_away(hub, peer);
    return false;
}

void gate_check_address(Hub *hub, Peer *peer, bool trusted)
{
    settle_address(hub, peer, trusted, false);
}

void gate_admit(Hub *hub, Peer *peer, bool trusted)
{
    if (settle_address(hub, peer, trusted, true))
        welcome(hub, peer, &(Arrival){peer->handle, peer->role, trusted, .ready = true});
}

void gate_finish(Hub *hub, Peer *peer)
{
    if (hub->ports.peer.settle)
        hub->ports.peer.settle(peer->handle, peer->hold == HOLD_SEARCH);
    if (peer->phase != PEER_CLOSING)
        return;
    if (hub->ports.relay.forget)
        hub->ports.relay.forget(hub->ports.relay.context, peer);
    peer->phase = PEER_FLUSHING;
    if (hub->ports.peer.close(peer->handle))
        peer_free(hub, peer);
}

void gate_turn_away(Hub *hub, Peer *peer)
{
    scheduler_remove(peer);
    peer->phase = PEER_CLOSING;
    gate_finish(hub, peer);
}
