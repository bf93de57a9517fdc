/* Draws, takebacks and rematches. */
#include <string.h>

#include "server/core/games/actions.h"
#include "server/core/games/audience.h"
#include "server/core/games/challenges.h"
#include "server/core/games/computer.h"
#include "server/core/games/correspondence.h"
#include "server/core/games/feed.h"
#include "server/core/games/flow.h"
#include "server/core/games/lifetime.h"
#include "server/core/games/puzzle_game.h"
#include "server/core/games/registry.h"
#include "server/core/games/seating.h"
#include "server/core/peers/send.h"
#include "server/core/requests/call.h"

static bool accepts(const Call *call, OfferKind kind)
{
    return actions_accepts(call->game, call->side, kind);
}

/* It takes the place of any other. */
static bool make_offer(Call *call, OfferKind kind, int setup)
{
    Game *game = call->peer->game;
    const Side side = call->peer->side;

    if (game->offer.by == side && game->offer.kind == kind) {
        audience_send_look(call->hub, call->peer, EVENT_LOOK);
        return true;
    }
    if (game->offer.by == side && !require_seat_budget(call, game, side))
        return false;
    game->offer = (Offer){kind, side, setup};
    correspondence_note(call->hub, game);
    audience_announce(call->hub, game, EVENT_OFFER);
    return true;
}

static bool handle_draw(Call *call)
{
    Game *game = call->game;

    if (!require_action(call, ACTION_DRAW))
        return false;
    if (!game_has_two_people(game))
        audience_send_look(call->hub, call->peer, EVENT_OFFER);
    else if (accepts(call, OFFER_DRAW))
        flow_end(call->hub, game, REASON_AGREED, SIDE_NONE);
    else
        return make_offer(call, OFFER_DRAW, 0);
    return true;
}

/* After a takeover, one that does not say which state it answers may have been carried out. */
static bool repeats_a_takeback(const Call *call)
{
    const StoredGame *game = &call->game->stored;
    const bool is_current =
        request_has(call->request, "seq") ||
        (request_has(call->request, "ply") && call->request->ply == game->board->ply);

    return call->repeated && !is_current && game->log.count > 0 &&
           game->log.events[game->log.count - 1].kind == GAME_EVENT_TAKEBACK;
}

static bool handle_takeback(Call *call)
{
    Game *game = call->game;
    const int ply = game->stored.board->ply;

    if (call_has_other_seq(call))
        return call_answer_other_seq(call, (GameEvent){.kind = GAME_EVENT_TAKEBACK});
    if (repeats_a_takeback(call)) {
        audience_send_look(call->hub, call->peer, EVENT_LOOK);
        return true;
    }
    if (game_is_playing(game) && request_has(call->request, "ply") && call->request->ply != ply)
        return fail_with(&call->failure, ERROR_STALE_PLY, "the game has moved on, to ply %d", ply);
    if (!require_action(call, ACTION_TAKEBACK))
        return false;
    if (!accepts(call, OFFER_TAKEBACK) && game_has_two_people(game))
        return make_offer(call, OFFER_TAKEBACK, 0);
    flow_take_back(call->hub, game, actions_takeback_ply(game, call->side));
    return true;
}

static void move_along(Hub *hub, Peer *peer, Game *next, Side side)
{
    seating_detach(hub, peer);
    seating_attach(peer, next, side);
}

/* Each gets the seat that the other began with. */
static void swap_into(Hub *hub, const Game *old, Side was, Game *next)
{
    const Side side = old->stored.board->swapped ? was : side_other(was);
    const Seat *before = &old->stored.seats[was];
    Seat *seat = &next->stored.seats[side];

    seat->wanted_opponent = before->wanted_opponent;
    seat->fallback_level = before->fallback_level;
    seat->digest = before->digest;
    if (old->extras) {
        game_extras(next)->chat[side] = old->extras->chat[was];
        game_extras(next)->seat_budgets[side] = old->extras->seat_budgets[was];
    }
    if (game_has_computer(old, was)) {
        computer_seat(seat, before->computer);
        return;
    }
    /* One who came back by `resume` may not have given their name again. */
    Peer *peer = old->peers[was];
    if (peer_account(peer) || (peer->name && !before->account)) {
        seating_name(hub, peer, next, side);
    } else {
        seat->name = g_ref_string_acquire(before->name);
        seat->account = before->account;
        registry_add_account(hub, next, side);
    }
    move_along(hub, peer, next, side);
}

static void start_rematch(Hub *hub, Game *old, const Board *setup)
{
    Game *next =
        registry_create(hub, &old->stored.board->rules, &old->stored.control, old->stored.room);

    next->stored.series = old->stored.series;
    next->stored.invitation = old->stored.invitation;
    next->stored.rated = old->stored.rated;
    old->rematch = next->stored.serial;
    old->offer = NO_OFFER;
    swap_into(hub, old, SIDE_X, next);
    swap_into(hub, old, SIDE_O, next);
    if (old->extras) {
        next->extras->chat_log = old->extras->chat_log;
        old->extras->chat_log = (ChatLog){0};
    }
    feed_hand_over(old, next);
    while (old->watchers.head)
        move_along(hub, old->watchers.head->data, next, SIDE_NONE);
    flow_set_up(hub, next, setup);
    lifetime_open(hub, next);
    flow_start(hub, next);
    correspondence_note_chat(hub, next);
}

/* The request's own, else the one on offer, else the last game's. */
static Board *setup_for_rematch(Call *call, const Game *game)
{
    const Request *request = call->request;
    const bool is_empty = !request->position && request->setup && !request->setup->child;

    if (!request_has_start(request))
        return accepts(call, OFFER_REMATCH) ? board_copy(game->extras->offered_setup)
                                            : board_start(game->stored.board);
    if (!game_has_two_people(game) ||
        (game->stored.invitation && (!game->stored.rated || is_empty)))
        return request_start_board(request, &game->stored.board->rules, &call->failure);
    fail_with(&call->failure, ERROR_BAD_REQUEST,
              "a setup is for a game with a friend or the computer");
    return NULL;
}

/* One's own offer stands as it was made, so that no one accepts another than they saw. */
static bool offer_rematch(Call *call, Game *game, const Board *setup)
{
    g_autoptr(Board) last = board_start(game->stored.board);

    if (game->offer.by != call->peer->side) {
        board_free(game_extras(game)->offered_setup);
        game->extras->offered_setup = board_copy(setup);
    }
    return make_offer(call, OFFER_REMATCH, board_equal(setup, last) ? 0 : setup->stones);
}

static bool try_puzzle_again(Call *call)
{
    if (!require_action(call, ACTION_REMATCH) || !require_room_for_a_game(call))
        return false;
    puzzle_game_start(call->hub, call->peer, call->game->stored.puzzle, false);
    return true;
}

static bool handle_rematch(Call *call)
{
    Game *game = call->game;

    if (game->stored.puzzle)
        return try_puzzle_again(call);
    g_autoptr(Board) setup = require_action(call, ACTION_REMATCH) && require_storage(call)
                                 ? setup_for_rematch(call, game)
                                 : NULL;
    if (!setup || (game->stored.control.turn_ms && !require_room_for_correspondence(call, false)))
        return false;
    if (game_has_two_people(game) &&
        !(accepts(call, OFFER_REMATCH) && board_equal(setup, game->extras->offered_setup)))
        return offer_rematch(call, game, setup);
    if (!require_room_for_a_game(call))
        return false;
    start_rematch(call->hub, game, setup);
    return true;
}

static bool decline_challenge(Call *call)
{
    g_autofree char *id = g_ascii_strdown(call->request->game, -1);
    Game *game = registry_find(call->hub, id);

    if (!game || challenges_target(call->hub, game) != peer_account(call->peer))
        return fail_with(&call->failure, ERROR_NO_OFFER, "there is no such challenge to you");
    seating_call_off(call->hub, game, CHALLENGE_DECLINED);
    send_sentence(call->hub, call->peer, MESSAGE_OK, N_("Done."));
    return true;
}

static bool handle_decline(Call *call)
{
    if (call->request->game && peer_account(call->peer) &&
        (!call->peer->game ||
         g_ascii_strcasecmp(call->request->game, call->peer->game->stored.id) != 0))
        return decline_challenge(call);
    if (!require_seat(call) || !require_action(call, ACTION_DECLINE))
        return false;
    call->peer->game->offer = NO_OFFER;
    correspondence_note(call->hub, call->peer->game);
    audience_announce(call->hub, call->peer->game, EVENT_OFFER);
    return true;
}

const Handler OFFER_HANDLERS[] = {
    {"draw", handle_draw, .needs_seat = true},
    {"takeback", handle_takeback, .needs_seat = true},
    {"rematch", handle_rematch, .needs_seat = true, .waits_for_rate = true},
    {"decline", .handle = handle_decline},
    {0},
};
