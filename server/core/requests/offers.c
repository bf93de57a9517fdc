/* Draws and rematches. */
#include "server/core/game/audience.h"
#include "server/core/game/computer.h"
#include "server/core/game/flow.h"
#include "server/core/game/registry.h"
#include "server/core/game/seating.h"
#include "server/core/requests/call.h"

static void make_offer(Call *call, OfferKind kind)
{
    Game *game = call->peer->game;

    if (game->offer.by == call->peer->side) {
        audience_send_look(call->hub, call->peer, EVENT_LOOK);
        return;
    }
    game->offer = (Offer){kind, call->peer->side};
    audience_announce(call->hub, game, EVENT_OFFER);
}

static bool handle_draw(Call *call)
{
    if (!call_needs_running_game(call))
        return false;
    Game *game = call->peer->game;
    if (!game_has_two_people(game))
        audience_send_look(call->hub, call->peer, EVENT_OFFER);
    else if (offer_awaits(&game->offer, call->peer->side))
        flow_end(call->hub, game, REASON_AGREED, SIDE_NONE);
    else
        make_offer(call, OFFER_DRAW);
    return true;
}

static void move_along(Hub *hub, Peer *peer, Game *next, Side side)
{
    seating_detach(hub, peer);
    seating_attach(peer, next, side);
}

static void swap_into(Hub *hub, const Game *old, Side was, Game *next)
{
    const Seat *before = &old->stored.seats[was];
    Seat *seat = &next->stored.seats[side_other(was)];

    seat->wanted_opponent = before->wanted_opponent;
    seat->fallback_level = before->fallback_level;
    seat->digest = before->digest;
    next->chat[side_other(was)] = old->chat[was];
    if (game_has_computer(old, was)) {
        computer_seat(seat, before->computer);
        return;
    }
    /* One who came back by `resume` may not have given their name again. */
    Peer *peer = old->peers[was];
    seat->name = g_ref_string_acquire(peer->name ? peer->name : before->name);
    move_along(hub, peer, next, side_other(was));
}

static void start_rematch(Hub *hub, Game *old)
{
    Game *next =
        registry_create(hub, &old->stored.board->rules, &old->stored.control, old->stored.room);

    next->stored.series = old->stored.series;
    next->stored.invitation = old->stored.invitation;
    old->rematch = next->stored.serial;
    old->offer = NO_OFFER;
    swap_into(hub, old, SIDE_X, next);
    swap_into(hub, old, SIDE_O, next);
    while (old->watchers.head)
        move_along(hub, old->watchers.head->data, next, SIDE_NONE);
    flow_open(hub, next);
    flow_start(hub, next);
}

static bool handle_rematch(Call *call)
{
    if (!call_needs_seat(call))
        return false;
    Game *game = call->peer->game;
    if (game_is_playing(game))
        return fail_with(&call->failure, ERROR_NOT_ALLOWED, "the game is not over yet");
    if (game_has_two_people(game) && game_connected(game) < 2)
        return fail_with(&call->failure, ERROR_NOT_ALLOWED, "your opponent has gone");
    if (game_has_two_people(game) && !offer_awaits(&game->offer, call->peer->side))
        make_offer(call, OFFER_REMATCH);
    else if (call_needs_room_for_a_game(call))
        start_rematch(call->hub, game);
    else
        return false;
    return true;
}

static bool handle_decline(Call *call)
{
    if (!call_needs_seat(call))
        return false;
    if (!offer_awaits(&call->peer->game->offer, call->peer->side))
        return fail_with(&call->failure, ERROR_NO_OFFER, "there is no offer to decline");
    call->peer->game->offer = NO_OFFER;
    audience_announce(call->hub, call->peer->game, EVENT_OFFER);
    return true;
}

const Handler OFFER_HANDLERS[] = {
    {"draw", .handle = handle_draw},
    {"rematch", handle_rematch, .waits_for_rate = true},
    {"decline", .handle = handle_decline},
    {0},
};
