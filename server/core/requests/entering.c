/* The requests that take a peer into a game, or out of it. */
#include <string.h>

#include "server/core/game/audience.h"
#include "server/core/game/flow.h"
#include "server/core/game/lookup.h"
#include "server/core/game/registry.h"
#include "server/core/game/seating.h"
#include "server/core/people/outbox.h"
#include "server/core/requests/call.h"

static bool needs_to_be_free(Call *call)
{
    const Peer *peer = call->peer;

    if (!peer->game || peer->side == SIDE_NONE || peer->game->stored.status == STATUS_OVER)
        return true;
    return fail_with(&call->failure, ERROR_ALREADY_PLAYING,
                     "you are already in a game; leave it first");
}

/* The nonce counts together with the rest of the request, so another request never matches it. */
static Claim claim_of(const Call *call)
{
    const Request *request = call->request;
    const Rules *rules = &request->rules;
    Claim claim = {0};

    if (!request->nonce) {
        call->hub->ports.entropy(call->hub->ports.context, claim.secret, sizeof claim.secret);
        return claim;
    }
    g_autofree char *place = g_ascii_strdown(request->game   ? request->game
                                             : request->room ? request->room
                                                             : "",
                                             -1);
    g_autoptr(GString) setup = g_string_new(NULL);
    g_autoptr(cJSON) moves = cJSON_Duplicate(request->setup, true);
    if (moves)
        json_print(setup, moves);
    g_autofree char *text = g_strdup_printf(
        "%s %s %s %s %s %dx%dx%d %s %s %s %d+%d %s", request->game ? "join" : "play", place,
        OPPONENT_WORDS[request->opponent], LEVEL_WORDS[request->level], SEAT_WORDS[request->seat],
        rules->rows, rules->cols, rules->k, VARIANT_WORDS[rules->variant],
        OPENING_WORDS[rules->opening], setup->str, request->control.base_ms,
        request->control.increment_ms, request->nonce);
    return token_claim_for(text);
}

/* SIDE_NONE if it is neither's. */
static Side seat_of(const Game *game, const Token *token)
{
    const Digest digest = token_digest(token);

    return digest_equal(&digest, &game->stored.seats[SIDE_X].digest)   ? SIDE_X
           : digest_equal(&digest, &game->stored.seats[SIDE_O].digest) ? SIDE_O
                                                                       : SIDE_NONE;
}

static void take_over_from(Hub *hub, Peer *holder, const Peer *successor)
{
    seating_detach(hub, holder);
    if (holder != successor)
        seating_dismiss(hub, holder, BYE_REPLACED,
                        i18n(holder->lang, "Another connection has taken this seat."));
}

static bool take_seat_back(Call *call, Game *game, const Token *token)
{
    Hub *hub = call->hub;
    Peer *peer = call->peer;
    const Side side = seat_of(game, token);

    if (side == SIDE_NONE)
        return call_needs_found(call, LOOKUP_MISSING, ERROR_BAD_TOKEN);
    if (game->peers[side] != peer && !needs_to_be_free(call))
        return false;
    if (game_has_computer(game, side))
        return fail_with(&call->failure, ERROR_SEAT_LOST,
                         "you were away too long, and the computer has taken your seat");
    const bool was_away = !game->peers[side];
    if (was_away && !call_needs_stir(call, game, side))
        return false;
    if (!was_away)
        take_over_from(hub, game->peers[side], peer);
    seating_leave(hub, peer);
    seating_attach(peer, game, side);
    peer->token = *token;
    peer->owes_token = true;
    peer_log(hub, peer, "game %s: %s is back at %s", game->stored.id, SIDE_WORDS[side],
             peer_describe(hub, peer).text);
    if (was_away)
        flow_attend(hub, game);
    if (was_away && game->stored.status != STATUS_WAITING)
        audience_announce_except(hub, game, EVENT_PLAYER, peer);
    audience_send_look(hub, peer, EVENT_RESUME);
    return true;
}

static void sit_down(Call *call, Game *game, Side side, Opponent wanted, const Claim *claim)
{
    seating_leave(call->hub, call->peer);
    seating_take(call->hub, call->peer, game, side, claim);
    game->stored.seats[side].wanted_opponent = wanted;
    game->stored.seats[side].fallback_level = call->request->level;
}

static void pair_with(Call *call, Game *game, Opponent wanted, const Claim *claim)
{
    /* A host who takes either seat waits as x, and moves over for a guest who asks for it. */
    if (call->request->seat == game_host(game))
        game_swap_players(game);
    sit_down(call, game, side_other(game_host(game)), wanted, claim);
    flow_start(call->hub, game);
}

static void open_game(Call *call, const char *room, const Claim *claim)
{
    const Request *request = call->request;
    Hub *hub = call->hub;
    Game *game = registry_create(hub, &request->rules, &request->control, room);

    if (request->setup) {
        g_autoptr(Board) setup =
            request_setup_board(request->setup, &request->rules, &call->failure);
        flow_set_up(hub, game, setup);
    }
    game->stored.invitation = request->opponent == OPPONENT_FRIEND;
    sit_down(call, game, request->seat == SIDE_O ? SIDE_O : SIDE_X, request->opponent, claim);
    flow_open(hub, game);
    if (request->opponent == OPPONENT_COMPUTER) {
        flow_start_with_computer(hub, game);
        return;
    }
    if (game->stored.invitation)
        journal_note_game(hub->journal, &game->stored);
    else
        lobby_enqueue(hub->lobby, &game->stored, &game->wait, request->seat);
    audience_send_look(hub, call->peer, EVENT_LOOK);
}

static bool handle_play(Call *call)
{
    const Request *request = call->request;
    const Claim claim = claim_of(call);
    Game *earlier = request->nonce ? registry_find_nonce(call->hub, &claim.nonce) : NULL;

    if (earlier) {
        const Token token = token_new(earlier->stored.id, &claim);
        return take_seat_back(call, earlier, &token);
    }
    g_autofree char *room = request->room ? g_ascii_strdown(request->room, -1) : NULL;
    const bool pairs = request->opponent == OPPONENT_ANY || request->opponent == OPPONENT_HUMAN;
    Game *match = pairs ? game_of(lobby_match(call->hub->lobby, room, &request->rules,
                                              &request->control, request->seat))
                        : NULL;

    if (!needs_to_be_free(call) || (!match && !call_needs_room_for_a_game(call)))
        return false;
    if (match)
        pair_with(call, match, request->opponent, &claim);
    else
        open_game(call, room, &claim);
    return true;
}

static bool handle_join(Call *call)
{
    const Request *request = call->request;
    const Claim claim = claim_of(call);
    Game *game = NULL;

    if ((!request->nonce && !needs_to_be_free(call)) ||
        !call_needs_found(call,
                          (request->nonce ? lookup_latest : lookup_game)(call->hub, call->peer,
                                                                         request->game, &game),
                          ERROR_NOT_FOUND))
        return false;
    if (request->nonce) {
        g_autofree char *id = g_ascii_strdown(request->game, -1);
        const Token token = token_new(id, &claim);
        if (seat_of(game, &token) != SIDE_NONE)
            return take_seat_back(call, game, &token);
    }
    if (!needs_to_be_free(call) || !call_needs_to_know_rules(call, game))
        return false;
    if (game->stored.status == STATUS_OVER)
        return fail_with(&call->failure, ERROR_GAME_FULL, "that game is over");
    if (game->stored.status != STATUS_WAITING)
        return fail_with(&call->failure, ERROR_GAME_FULL,
                         "both seats in that game are taken; you can watch it");
    pair_with(call, game, game->stored.invitation ? OPPONENT_FRIEND : OPPONENT_HUMAN, &claim);
    return true;
}

static bool handle_watch(Call *call)
{
    Game *game = needs_to_be_free(call) ? call_find_started(call) : NULL;

    if (!game)
        return false;
    seating_leave(call->hub, call->peer);
    seating_attach(call->peer, game, SIDE_NONE);
    audience_send_look(call->hub, call->peer, EVENT_LOOK);
    return true;
}

static bool handle_resume(Call *call)
{
    char series[ID_LENGTH + 1];
    Game *game = NULL;
    Token token;

    if (!needs_to_be_free(call))
        return false;
    if (!token_read(call->request->token, &token))
        return call_needs_found(call, LOOKUP_MISSING, ERROR_BAD_TOKEN);
    g_strlcpy(series, token.text, sizeof series);
    return call_needs_found(call, lookup_latest(call->hub, call->peer, series, &game),
                            ERROR_BAD_TOKEN) &&
           take_seat_back(call, game, &token);
}

static bool would_resign(const Peer *peer)
{
    return peer->game && game_is_playing(peer->game) && peer->side != SIDE_NONE;
}

static bool handle_leave(Call *call)
{
    const char *sentence = would_resign(call->peer) ? N_("You have resigned and left the game.")
                           : call->peer->game       ? N_("You have left the game.")
                                                    : N_("You are in no game.");

    seating_leave(call->hub, call->peer);
    outbox_send_sentence(call->hub, call->peer, MESSAGE_OK, sentence);
    return true;
}

static bool handle_quit(Call *call)
{
    const char *sentence =
        would_resign(call->peer) ? N_("You have resigned. Goodbye.") : N_("Goodbye.");

    seating_leave(call->hub, call->peer);
    seating_dismiss(call->hub, call->peer, BYE_QUIT, i18n(call->peer->lang, sentence));
    return true;
}

const Handler ENTERING_HANDLERS[] = {
    {"play", handle_play, .waits_for_rate = true},
    {"join", .handle = handle_join},
    {"watch", .handle = handle_watch},
    {"resume", .handle = handle_resume},
    {"leave", handle_leave, .waits_for_rate = true},
    {"quit", handle_quit, .waits_for_rate = true},
    {0},
};
