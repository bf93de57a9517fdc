/* The requests that take a peer into a new game, or to one that it watches. */
#include <math.h>
#include <string.h>

#include "server/core/accounts/ratings.h"
#include "server/core/games/audience.h"
#include "server/core/games/challenges.h"
#include "server/core/games/correspondence.h"
#include "server/core/games/flow.h"
#include "server/core/games/lifetime.h"
#include "server/core/games/lookup.h"
#include "server/core/games/pairing.h"
#include "server/core/games/registry.h"
#include "server/core/games/seating.h"
#include "server/core/peers/sanctions.h"
#include "server/core/requests/call.h"
#include "server/core/requests/seats.h"

enum { CHALLENGES_MAX = 16, CHALLENGE_IN_LINES = 10 };

/* The nonce counts together with the rest of the request, so another request never matches it. */
static Claim claim_of(const Call *call)
{
    const Request *request = call->request;
    const Rules *rules = &request->rules;

    if (!request->nonce)
        return seats_claim(call, "", "");
    g_autofree char *place = g_ascii_strdown(request->game   ? request->game
                                             : request->room ? request->room
                                                             : "",
                                             -1);
    g_autoptr(GString) setup = g_string_new(NULL);
    g_autoptr(cJSON) moves =
        cJSON_Duplicate(request->position ? request->position : request->setup, true);
    if (moves)
        json_print(setup, moves);
    g_autofree char *text =
        g_strdup_printf("%s %s %s %s %s %dx%dx%d %s %s %s %d+%d", request->game ? "join" : "play",
                        place, OPPONENT_WORDS[request->opponent], LEVEL_WORDS[request->level],
                        SEAT_WORDS[request->seat], rules->rows, rules->cols, rules->k,
                        VARIANT_WORDS[rules->variant], OPENING_WORDS[rules->opening], setup->str,
                        request->control.base_ms, request->control.increment_ms);
    g_autofree char *turn =
        request->control.turn_ms ? g_strdup_printf("\n%d", request->control.turn_ms) : g_strdup("");
    g_autofree char *more = g_strconcat(turn, request->rated ? "\nrated" : "", request->to, NULL);
    return seats_claim(call, text, more);
}

static void pair_with(Call *call, Game *game, Opponent wanted, const Claim *claim)
{
    pairing_join(call->hub, call->peer, game,
                 &(Seat){.wanted_opponent = wanted, .fallback_level = call->request->level},
                 call->request->seat, claim);
}

static Game *create_game(Call *call, const char *room, const Claim *claim)
{
    const Request *request = call->request;
    const Side side = request->seat == SIDE_O ? SIDE_O : SIDE_X;
    Hub *hub = call->hub;
    Game *game = registry_create(hub, &request->rules, &request->control, room);

    if (request_has_start(request)) {
        g_autoptr(Board) setup = request_start_board(request, &request->rules, &call->failure);
        flow_set_up(hub, game, setup);
    }
    game->stored.invitation = request->opponent == OPPONENT_FRIEND;
    game->stored.network = call->peer->client.origin->network;
    game->stored.rated = request->rated;
    seating_leave(hub, call->peer);
    seating_take(hub, call->peer, game, side, claim);
    game->stored.seats[side].wanted_opponent = request->opponent;
    game->stored.seats[side].fallback_level = request->level;
    if (request->to) {
        game->stored.seats[side_other(side)].account =
            accounts_find(hub, request->to)->stored.serial;
        registry_add_account(hub, game, side_other(side));
    }
    if (request->rated)
        ratings_note_in_seats(hub, &game->stored);
    return game;
}

static void open_game(Call *call, const char *room, const Claim *claim)
{
    Hub *hub = call->hub;
    Game *game = create_game(call, room, claim);

    lifetime_open(hub, game);
    if (call->request->opponent == OPPONENT_COMPUTER) {
        flow_start_with_computer(hub, game);
        return;
    }
    if (game->stored.invitation)
        journal_note_game(hub->journal, &game->stored);
    else
        lobby_enqueue(hub->lobby, &game->stored, &game->wait, call->request->seat);
    correspondence_note(hub, game);
    if (game->stored.rated && game_is_fleeting(game))
        pairing_keep_looking(hub, game);
    audience_send_look(hub, call->peer, EVENT_LOOK);
    challenges_announce(hub, game);
}

static bool require_room_in_account(Call *call)
{
    const Account *account = peer_account(call->peer);

    return !account || g_slist_length(account->games) < GAMES_AN_ACCOUNT ||
           fail_with(&call->failure, ERROR_NOT_ALLOWED, "an account has at most %d games at a time",
                     GAMES_AN_ACCOUNT);
}

/* A challenge reaches a person as chat does, and has the same limits. */
static bool require_to_reach_target(Call *call)
{
    const Account *target = require_login(call) && require_voice(call)
                                ? call_find_account(call, call->request->to)
                                : NULL;

    if (!target)
        return false;
    if (target == peer_account(call->peer))
        return fail_with(&call->failure, ERROR_NOT_ALLOWED, "you cannot challenge yourself");
    if (sanctions_find_account(call->hub, SANCTION_BAN, target->stored.serial))
        return fail_with(&call->failure, ERROR_NOT_ALLOWED, "the operator has banned that account");
    const Challenges count = challenges_count(target, call->peer, call->request->control.turn_ms);
    Game *earlier = count.from_account;
    if (earlier ? game_connected(earlier) > 0 || game_keeps_seats(earlier)
                : count.all >= CHALLENGES_MAX || count.from_address >= CHALLENGES_MAX / 2)
        return fail_with(&call->failure, ERROR_NOT_ALLOWED,
                         earlier ? N_("%s has yet to answer your last challenge")
                                 : N_("%s has too many challenges to answer"),
                         target->stored.name);
    const Millis wait =
        origins_wait(call->hub->edge, call->peer->client.origin, SHARE_CHAT, CHALLENGE_IN_LINES);
    if (wait > 0)
        return call_wait(call, wait);
    return true;
}

/* The new challenge takes the place of one that its sender has left. */
static void make_way_for_challenge(const Call *call)
{
    Game *earlier = challenges_count(accounts_find(call->hub, call->request->to), call->peer,
                                     call->request->control.turn_ms)
                        .from_account;

    origins_spend(call->hub->edge, call->peer->client.origin, SHARE_CHAT, CHALLENGE_IN_LINES);
    if (earlier)
        flow_give_up(call->hub, earlier);
}

static Game *find_match(const Call *call, const char *room)
{
    const Request *request = call->request;
    const Account *account = peer_account(call->peer);

    if (request->opponent != OPPONENT_ANY && request->opponent != OPPONENT_HUMAN)
        return NULL;
    if (!request->rated && !request->control.turn_ms)
        return game_of(
            lobby_match(call->hub->lobby, room, &request->rules, &request->control, request->seat));

    const Seek seek = {
        room,
        &request->rules,
        &request->control,
        request->seat,
        account->stored.serial,
        request->rated ? (int)lround(ratings_current(call->hub, account, &request->rules).rating)
                       : 0,
        request->rated};
    /* No one sits by such a wait while a better match might come, so any gap in ratings will do. */
    return request->control.turn_ms ? game_of(lobby_nearest(call->hub->lobby, &seek, &(int){0}))
                                    : pairing_find_rated(call->hub, &seek);
}

static bool handle_play(Call *call)
{
    const Request *request = call->request;
    const Claim claim = claim_of(call);
    Game *earlier = request->nonce ? registry_find_nonce(call->hub, &claim.nonce) : NULL;

    if (earlier) {
        const Token token = token_new(earlier->stored.id, &claim);

        registry_wake(call->hub, earlier);
        return seats_return_by_token(call, earlier, &token);
    }
    if (!require_to_be_free(call) || !require_room_in_account(call) || !require_storage(call) ||
        (request->rated && !require_rating(call, &request->rules)) ||
        (request->control.turn_ms && request->opponent == OPPONENT_HUMAN && !require_login(call)) ||
        (request->to && !require_to_reach_target(call)))
        return false;
    g_autofree char *room = request->room ? g_ascii_strdown(request->room, -1) : NULL;
    Game *match = find_match(call, room);
    if ((request->control.turn_ms && !require_room_for_correspondence(call, !match)) ||
        (!match && !require_room_for_a_game(call)))
        return false;
    if (request->to)
        make_way_for_challenge(call);
    if (match)
        pair_with(call, match, request->opponent, &claim);
    else
        open_game(call, room, &claim);
    return true;
}

/* A wait in the lobby is for accounts, so that a passer-by cannot use it up and vanish. */
static bool require_right_to_correspond(Call *call, const Game *game)
{
    if (game == call->peer->game ||
        (peer_account(call->peer) &&
         game->stored.seats[game_host(game)].account == peer_account_serial(call->peer)))
        return fail_with(&call->failure, ERROR_NOT_ALLOWED,
                         "that is your own game; go back to it with resume");
    return (game->stored.invitation || require_login(call)) &&
           require_room_for_correspondence(call, false);
}

static bool require_right_to_join(Call *call, const Game *game)
{
    const Account *target = challenges_target(call->hub, game);

    if (target && target != peer_account(call->peer))
        return fail_with(&call->failure, ERROR_NOT_ALLOWED,
                         "that game is a challenge to %s, who must be logged in to accept it",
                         target->stored.name);
    if (game->stored.turn && !require_right_to_correspond(call, game))
        return false;
    if (!game->stored.rated)
        return require_room_in_account(call);
    return require_rating(call, &game->stored.board->rules) && require_room_in_account(call) &&
           (game->stored.seats[game_host(game)].account != peer_account_serial(call->peer) ||
            fail_with(&call->failure, ERROR_NOT_ALLOWED,
                      "a rated game needs two different accounts"));
}

static bool handle_join(Call *call)
{
    const Request *request = call->request;
    const Claim claim = claim_of(call);
    Game *game = NULL;

    if (lookup_is_watch_id(call->hub, request->game))
        return fail_with(&call->failure, ERROR_NOT_ALLOWED,
                         "that id is for watching the game, and gives no seat");
    if ((!request->nonce && !require_to_be_free(call)) ||
        !require_found(call,
                       (request->nonce ? lookup_latest : lookup_game)(call->hub, call->peer,
                                                                      request->game, &game),
                       ERROR_NOT_FOUND))
        return false;
    if (request->nonce) {
        g_autofree char *id = g_ascii_strdown(request->game, -1);
        const Token token = token_new(id, &claim);
        if (seats_find(game, &token) != SIDE_NONE)
            return seats_return_by_token(call, game, &token);
    }
    if (!require_to_be_free(call))
        return false;
    if (game->stored.status == STATUS_OVER)
        return fail_with(&call->failure, ERROR_GAME_FULL, "that game is over");
    if (game->stored.status != STATUS_WAITING)
        return fail_with(&call->failure, ERROR_GAME_FULL,
                         "both seats in that game are taken; you can watch it");
    if (!require_right_to_join(call, game) || !require_storage(call))
        return false;
    pair_with(call, game, game->stored.invitation ? OPPONENT_FRIEND : OPPONENT_HUMAN, &claim);
    return true;
}

static bool handle_watch(Call *call)
{
    Game *game = require_to_be_free(call) ? call_find_started(call) : NULL;

    if (!game)
        return false;
    seating_leave(call->hub, call->peer);
    seating_attach(call->peer, game, SIDE_NONE);
    audience_send_look(call->hub, call->peer, EVENT_LOOK);
    return true;
}

const Handler STARTING_HANDLERS[] = {
    {"play", handle_play, .waits_for_rate = true},
    {"join", .handle = handle_join},
    {"watch", .handle = handle_watch},
    {0},
};
