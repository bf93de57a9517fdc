#include "server/core/peers/peer.h"

#include "server/edge/scheduler.h"

Client *peer_create(void *hub)
{
    Peer *peer = g_new(Peer, 1);

    *peer = (Peer){
        .number = ++((Hub *)hub)->last_peer,
        .side = SIDE_NONE,
        .active_at = MILLIS_NEVER, /* the hub learns the time only in its next pass */
    };
    return &peer->client;
}

void peer_forget(void *hub, Client *client)
{
    Peer *peer = (Peer *)client;

    deadline_cancel(((Hub *)hub)->deadlines, &peer->deadline);
    g_clear_pointer(&peer->name, g_ref_string_release);
    g_clear_pointer(&peer->visitor, g_ref_string_release);
    if (peer->extras)
        g_free(peer->extras->held_id);
    g_clear_pointer(&peer->extras, g_free);
}

void peer_release(Hub *hub, Peer *peer)
{
    peer->hold = HOLD_NONE;
    scheduler_wake(hub->edge, &peer->client);
}

const char *peer_name(const Peer *peer)
{
    return peer_account(peer) ? peer->extras->stored->name : peer->name ? peer->name : "guest";
}

Identity peer_identity(const Peer *peer)
{
    return !peer_account(peer)         ? IDENTITY_GUEST
           : peer->extras->stored->bot ? IDENTITY_BOT
                                       : IDENTITY_ACCOUNT;
}

const Endpoint *peer_endpoint(const Hub *hub, const Peer *peer)
{
    return hub->ports.peer.endpoint(peer->client.handle);
}

EndpointText peer_describe(const Hub *hub, const Peer *peer)
{
    return endpoint_text(peer_endpoint(hub, peer));
}

void peer_log(const Hub *hub, const Peer *peer, const char *format, ...)
{
    va_list arguments;

    if (!origins_try(hub->edge, peer->client.origin, SHARE_COMPLAINTS))
        return;
    va_start(arguments, format);
    hub->ports.log(LOG_LEVEL_INFO, format, arguments);
    va_end(arguments);
}

PeerExtras *peer_extras(Peer *peer)
{
    if (!peer->extras)
        peer->extras = g_new0(PeerExtras, 1);
    return peer->extras;
}
