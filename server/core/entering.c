/* The requests that take a peer into a game, or out of it. */
#include <string.h>

#include "server/core/call.h"
#include "server/core/game.h"
#include "server/core/journal.h"
#include "server/core/lobby.h"
#include "server/core/outbox.h"
#include "server/core/peer.h"
#include "server/core/seating.h"
#include "server/core/session.h"
#include "server/core/snapshot.h"

static bool needs_to_be_free(Call *call)
{
    const Peer *peer = call->peer;

    if (!peer->game || peer->side == SIDE_NONE || peer->game->stored.status == STATUS_OVER)
        return true;
    return fail_with(&call->failure, ERROR_ALREADY_PLAYING,
                     "you are already in a game; leave it first");
}

static void sit_down(Call *call, Game *game, Side side, Opponent wanted_opponent)
{
    seating_leave(call->hub, call->peer);
    seating_take(call->hub, call->peer, game, side);
    game->stored.seats[side].wanted_opponent = wanted_opponent;
    game->stored.seats[side].fallback_level = call->request.level;
}

/* A host who takes either seat waits as x, and moves over for a guest who asks for it. */
static void move_host_over(Game *game)
{
    const Seat empty = game->stored.seats[SIDE_O];

    game->stored.seats[SIDE_O] = game->stored.seats[SIDE_X];
    game->stored.seats[SIDE_X] = empty;
    game->peers[SIDE_O] = g_steal_pointer(&game->peers[SIDE_X]);
    game->peers[SIDE_O]->side = SIDE_O;
}

static void pair_with(Call *call, Game *game, Opponent wanted_opponent)
{
    if (call->request.seat == game_host(game))
        move_host_over(game);
    sit_down(call, game, side_other(game_host(game)), wanted_opponent);
    session_start(call->hub, game);
}

static void open_game(Call *call, const char *room)
{
    const Request *request = &call->request;
    Hub *hub = call->hub;
    Game *game = game_new(hub, &request->rules, &request->control, room);

    game->stored.invitation = request->opponent == OPPONENT_FRIEND;
    sit_down(call, game, request->seat == SIDE_O ? SIDE_O : SIDE_X, request->opponent);
    session_open(hub, game);
    if (request->opponent == OPPONENT_COMPUTER) {
        session_start_with_computer(hub, game);
        return;
    }
    if (game->stored.invitation)
        journal_note_game(hub->journal, game);
    else
        lobby_enqueue(hub->lobby, game, request->seat);
    outbox_send_look(hub, call->peer, EVENT_LOOK);
}

bool handle_play(Call *call)
{
    const Request *request = &call->request;
    g_autofree char *room = request->room ? g_ascii_strdown(request->room, -1) : NULL;
    const bool pairs = request->opponent == OPPONENT_ANY || request->opponent == OPPONENT_HUMAN;
    Game *match = pairs ? lobby_match(call->hub->lobby, room, &request->rules, &request->control,
                                      request->seat)
                        : NULL;

    if (!needs_to_be_free(call) || (!match && !call_needs_room_for_a_game(call)))
        return false;
    if (match)
        pair_with(call, match, request->opponent);
    else
        open_game(call, room);
    return true;
}

bool handle_join(Call *call)
{
    Game *game = NULL;

    if (!needs_to_be_free(call) ||
        !call_needs_found(call, game_find(call->hub, call->request.game, &game), ERROR_NOT_FOUND))
        return false;
    if (game->stored.status == STATUS_OVER)
        return fail_with(&call->failure, ERROR_GAME_FULL, "that game is over");
    if (game->stored.status != STATUS_WAITING)
        return fail_with(&call->failure, ERROR_GAME_FULL,
                         "both seats in that game are taken; you can watch it");
    pair_with(call, game, game->stored.invitation ? OPPONENT_FRIEND : OPPONENT_HUMAN);
    return true;
}

bool handle_watch(Call *call)
{
    Game *game = needs_to_be_free(call) ? call_find_started(call) : NULL;

    if (!game)
        return false;
    seating_leave(call->hub, call->peer);
    seating_attach(call->peer, game, SIDE_NONE);
    outbox_send_look(call->hub, call->peer, EVENT_LOOK);
    return true;
}

static Lookup find_seat(Hub *hub, const char *text, Token *token, Game **game, Side *side)
{
    char series[ID_LENGTH + 1];

    if (strlen(text) != TOKEN_LENGTH)
        return LOOKUP_MISSING;
    for (int i = 0; i <= TOKEN_LENGTH; i++)
        token->text[i] = g_ascii_tolower(text[i]);
    g_strlcpy(series, token->text, sizeof series);

    const Digest digest = token_digest(token);
    const Lookup lookup = game_find_latest(hub, series, game);
    if (lookup != LOOKUP_FOUND)
        return lookup;
    *side = token_match(&digest, &(*game)->stored.seats[SIDE_X].digest) ? SIDE_X : SIDE_O;
    return token_match(&digest, &(*game)->stored.seats[*side].digest) ? LOOKUP_FOUND
                                                                      : LOOKUP_MISSING;
}

static void take_over_from(Hub *hub, Peer *holder, const Peer *successor)
{
    seating_detach(hub, holder);
    if (holder != successor)
        peer_dismiss(hub, holder, BYE_REPLACED,
                     i18n(holder->lang, "Another connection has taken this seat."));
}

/* The others are told while the seat points to no one, so that its owner hears only the reply. */
static void announce_return(Hub *hub, Game *game, Side side)
{
    Message message;

    snapshot_state(hub, game, EVENT_PLAYER, &message);
    Peer *returned = g_steal_pointer(&game->peers[side]);
    outbox_broadcast(hub, game, &message, true);
    game->peers[side] = returned;
}

bool handle_resume(Call *call)
{
    Hub *hub = call->hub;
    Peer *peer = call->peer;
    Token token;
    Game *game = NULL;
    Side side = SIDE_X;

    if (!needs_to_be_free(call))
        return false;
    const Lookup lookup = find_seat(hub, call->request.token, &token, &game, &side);
    if (lookup != LOOKUP_FOUND)
        return call_needs_found(call, lookup, ERROR_BAD_TOKEN);
    if (game_has_computer(game, side))
        return fail_with(&call->failure, ERROR_SEAT_LOST,
                         "you were away too long, and the computer has taken your seat");
    const bool was_away = !game->peers[side];
    if (!was_away)
        take_over_from(hub, game->peers[side], peer);
    seating_leave(hub, peer);
    seating_attach(peer, game, side);
    peer->token = token;
    peer->owes_token = true;
    if (was_away)
        session_attend(hub, game);
    if (was_away && game->stored.status != STATUS_WAITING)
        announce_return(hub, game, side);
    outbox_send_look(hub, peer, EVENT_RESUME);
    return true;
}

static bool would_resign(const Peer *peer)
{
    return peer->game && game_is_playing(peer->game) && peer->side != SIDE_NONE;
}

bool handle_leave(Call *call)
{
    const char *sentence = would_resign(call->peer) ? N_("You have resigned and left the game.")
                           : call->peer->game       ? N_("You have left the game.")
                                                    : N_("You are in no game.");

    seating_leave(call->hub, call->peer);
    outbox_send_sentence(call->hub, call->peer, MESSAGE_OK, sentence);
    return true;
}

bool handle_quit(Call *call)
{
    const char *sentence =
        would_resign(call->peer) ? N_("You have resigned. Goodbye.") : N_("Goodbye.");

    seating_leave(call->hub, call->peer);
    peer_dismiss(call->hub, call->peer, BYE_QUIT, i18n(call->peer->lang, sentence));
    return true;
}
