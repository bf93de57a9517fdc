#include "server/core/seating.h"

#include "server/core/game.h"
#include "server/core/opponent.h"
#include "server/core/origins.h"
#include "server/core/outbox.h"
#include "server/core/session.h"

void seating_attach(Peer *peer, Game *game, Side side)
{
    peer->game = game;
    peer->side = side;
    peer->shown_token = game->stored.status == STATUS_OVER;
    if (side == SIDE_NONE)
        g_queue_push_tail_link(&game->watchers, &peer->watch_link);
    else
        game->peers[side] = peer;
}

void seating_detach(Hub *hub, Peer *peer)
{
    Game *game = g_steal_pointer(&peer->game);

    if (peer->side == SIDE_NONE)
        g_queue_unlink(&game->watchers, &peer->watch_link);
    else
        game->peers[peer->side] = NULL;
    peer->side = SIDE_NONE;
    if (peer->hold == HOLD_HINT)
        opponent_stop(hub, game);
    game_release(hub, game);
}

void seating_take(Hub *hub, Peer *peer, Game *game, Side side)
{
    Seat *seat = &game->stored.seats[side];
    uint8_t random[TOKEN_RANDOM_BYTES];

    hub->ports.entropy(hub->ports.context, random, sizeof random);
    peer->token = token_new(game->stored.id, random);
    peer->owes_token = true;
    seat->digest = token_digest(&peer->token);
    seat->name = g_ref_string_acquire(peer->name);
    seating_attach(peer, game, side);
}

/* Detaches the peer. Returns its game if it gave up a seat in one that is not over. */
static Game *stand_up(Hub *hub, Peer *peer)
{
    Game *game = peer->game;
    const bool seated = peer->side != SIDE_NONE;

    if (game)
        seating_detach(hub, peer);
    if (!game || !seated)
        return NULL;
    if (game->stored.status != STATUS_OVER)
        return game;
    game->offer = NO_OFFER;
    outbox_announce(hub, game, EVENT_PLAYER);
    return NULL;
}

void seating_leave(Hub *hub, Peer *peer)
{
    const Side side = peer->side;
    Game *game = stand_up(hub, peer);

    if (game && game_is_playing(game))
        session_end(hub, game, REASON_RESIGN, side_other(side));
    else if (game)
        session_give_up(hub, game);
}

static void charge_origin(Hub *hub, const Peer *peer, Game *game)
{
    Game *surplus = origins_charge(hub, peer->origin, game);

    if (!surplus)
        return;
    hub_count_refusal(hub, REFUSAL_UNATTENDED);
    world_log(hub, LOG_LEVEL_INFO, "game %s: given up, since %s has left too many unattended",
              surplus->stored.id, hub->ports.describe(peer->handle));
    session_give_up(hub, surplus);
}

void seating_drop(Hub *hub, Peer *peer)
{
    Game *game = stand_up(hub, peer);

    if (!game)
        return;
    if (game->queue) {
        session_give_up(hub, game);
        return;
    }
    session_attend(hub, game);
    if (game_is_playing(game))
        outbox_announce(hub, game, EVENT_PLAYER);
    if (peer->origin && game_connected(game) == 0)
        charge_origin(hub, peer, game);
}
