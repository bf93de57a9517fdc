#include "server/core/people/peer.h"

Peer *peer_new(Hub *hub, const Arrival *arrival)
{
    Peer *peer = g_new(Peer, 1);

    *peer = (Peer){
        .handle = arrival->handle,
        .origin =
            origins_enter(hub, arrival->trusted ? NULL : hub->ports.peer.endpoint(arrival->handle)),
        .number = ++hub->last_peer,
        .role = arrival->role,
        .side = SIDE_NONE,
        .active_at = MILLIS_NEVER, /* the hub learns the time only in its next pass */
        .link.data = peer,
    };
    g_queue_push_tail_link(&hub->peers, &peer->link);
    return peer;
}

void peer_free(Hub *hub, Peer *peer)
{
    deadline_cancel(hub->deadlines, &peer->deadline);
    g_queue_unlink(&hub->peers, &peer->link);
    origins_exit(hub, peer->origin);
    if (peer->out)
        g_string_free(peer->out, TRUE);
    g_clear_pointer(&peer->name, g_ref_string_release);
    if (peer->membership)
        g_free(peer->membership->held_id);
    g_free(peer->membership);
    g_free(peer);
}

const char *peer_name(const Peer *peer)
{
    return peer_account(peer) ? peer->membership->stored->name : peer->name ? peer->name : "guest";
}

Identity peer_identity(const Peer *peer)
{
    return !peer_account(peer)             ? IDENTITY_GUEST
           : peer->membership->stored->bot ? IDENTITY_BOT
                                           : IDENTITY_ACCOUNT;
}

const Endpoint *peer_endpoint(const Hub *hub, const Peer *peer)
{
    return hub->ports.peer.endpoint(peer->handle);
}

EndpointText peer_describe(const Hub *hub, const Peer *peer)
{
    return endpoint_text(peer_endpoint(hub, peer));
}

void peer_log(const Hub *hub, const Peer *peer, const char *format, ...)
{
    va_list arguments;

    if (!origins_try(hub, peer->origin, SHARE_REMARKS))
        return;
    va_start(arguments, format);
    hub->ports.log(LOG_LEVEL_INFO, format, arguments);
    va_end(arguments);
}

Membership *peer_membership(Peer *peer)
{
    if (!peer->membership)
        peer->membership = g_new0(Membership, 1);
    return peer->membership;
}
