#include "server/core/peer.h"

#include "server/core/origins.h"
#include "server/core/outbox.h"
#include "server/core/seating.h"

void peer_close(Hub *hub, Peer *peer)
{
    peer->closing = true;
    seating_drop(hub, peer);
    deadline_cancel(hub->deadlines, &peer->deadline);
    if (peer->ready_link.data)
        g_queue_unlink(&hub->ready, &peer->ready_link);
    outbox_of(hub, peer);
}

void peer_dismiss(Hub *hub, Peer *peer, ByeReason reason, const char *sentence)
{
    outbox_send(hub, peer, &(Message){MESSAGE_BYE, sentence, .bye = reason});
    peer_close(hub, peer);
}

/* Dismisses it if it is idle, and sets its deadline anew. */
static void check_idle(Hub *hub, Peer *peer)
{
    const Millis timeout = hub->policy.idle_timeout;

    if (timeout == 0 || peer->closing)
        return;
    if (peer->active_at == MILLIS_NEVER || (peer->game && peer->game->stored.status != STATUS_OVER))
        peer->active_at = hub->now;
    if (hub->now < peer->active_at + timeout) {
        deadline_set(hub->deadlines, &peer->deadline, peer->active_at + timeout);
        return;
    }
    g_autofree char *sentence =
        g_strdup_printf(i18n(peer->lang, "Closing, since no line has come for %g seconds."),
                        (double)timeout / 1000);
    hub_count_refusal(hub, REFUSAL_IDLE);
    world_log(hub, LOG_LEVEL_INFO, "%s: closed as idle", hub->ports.describe(peer->handle));
    peer_dismiss(hub, peer, BYE_IDLE, sentence);
}

static void expire(Hub *hub, Deadline *deadline)
{
    Peer *peer = DEADLINE_OWNER(deadline, Peer);

    if (peer->hold == HOLD_RATE) {
        peer->hold = HOLD_NONE;
        world_wake(hub, peer);
    }
    check_idle(hub, peer);
}

static Peer *refuse(Hub *hub, void *handle, Refusal refusal, int64_t limit)
{
    g_autofree char *sentence =
        refusal == REFUSAL_PAUSED
            ? g_strdup("The server cannot store games just now. Try again soon.")
            : g_strdup_printf("The server takes at most %" G_GINT64_FORMAT " connections%s.", limit,
                              refusal == REFUSAL_ADDRESS ? " from one address" : "");
    const ByeReason reason = refusal == REFUSAL_PAUSED ? BYE_PAUSED : BYE_SERVER_FULL;

    hub_count_refusal(hub, refusal);
    world_log(hub, LOG_LEVEL_INFO, "%s: refused: %s", hub->ports.describe(handle), sentence);
    outbox_send_now(hub, handle, FORM_JSON, &(Message){MESSAGE_BYE, sentence, .bye = reason});
    hub->ports.close(handle);
    return NULL;
}

static Peer *peer_new(Hub *hub, void *handle, Origin *origin)
{
    Peer *peer = g_new(Peer, 1);

    *peer = (Peer){
        .handle = handle,
        .origin = origin,
        .name = g_ref_string_acquire(hub->guest_name),
        .side = SIDE_NONE,
        .reading = true,
        .active_at = MILLIS_NEVER, /* the hub learns the time only in its next pass */
        .deadline.expire = expire,
        .link.data = peer,
        .watch_link.data = peer,
    };
    g_queue_push_tail_link(&hub->peers, &peer->link);
    hub->stats.connections++;
    deadline_set(hub->deadlines, &peer->deadline, hub->now);
    return peer;
}

Peer *hub_admit(Hub *hub, void *handle, const OriginKey *origin)
{
    if (hub->stats.paused)
        return refuse(hub, handle, REFUSAL_PAUSED, 0);
    if (hub->stats.connections >= hub->policy.max_connections)
        return refuse(hub, handle, REFUSAL_CONNECTIONS, hub->policy.max_connections);
    Origin *counted = origin ? origins_enter(hub, origin) : NULL;
    if (origin && !counted)
        return refuse(hub, handle, REFUSAL_ADDRESS, hub->policy.max_per_address);
    outbox_send_now(hub, handle, FORM_JSON, &(Message){.type = MESSAGE_WELCOME});
    return peer_new(hub, handle, counted);
}

void peer_free(Peer *peer)
{
    if (peer->out)
        g_string_free(peer->out, TRUE);
    framer_clear(&peer->in);
    g_ref_string_release(peer->name);
    g_free(peer->held_id);
    g_free(peer);
}

void peer_finish(Hub *hub, Peer *peer)
{
    if (!peer->closing)
        return;
    hub->ports.close(peer->handle);
    hub->stats.connections--;
    g_queue_unlink(&hub->peers, &peer->link);
    if (peer->origin)
        origins_exit(hub, peer->origin);
    peer_free(peer);
}
