/* The requests that take a peer back to its seat, or out of a game. */
#include "server/core/games/lookup.h"
#include "server/core/games/seating.h"
#include "server/core/peers/send.h"
#include "server/core/requests/call.h"
#include "server/core/requests/entries.h"
#include "server/core/requests/seats.h"

static bool resume_by_account(Call *call)
{
    Game *game = NULL;
    Side own = SIDE_NONE;

    if (!require_login(call) ||
        !require_found(call, lookup_game(call->hub, call->peer, call->request->game, &game),
                       ERROR_NOT_FOUND))
        return false;
    /* One account may have both seats of a game that is not rated. */
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        const Seat *seat = &game->stored.seats[side];
        if (seat->name && seat->account == peer_account_serial(call->peer) &&
            (own == SIDE_NONE || (game->peers[own] && !game->peers[side])))
            own = side;
    }
    if (own == SIDE_NONE)
        return fail_with(&call->failure, ERROR_NOT_ALLOWED,
                         "your account has no seat in that game");
    if (game->stored.tournament && game_is_playing(game))
        return entries_resume_seat(call, game, own);
    /* A wait that is queued may have to move to another game, with the secret of its token. */
    const Token token =
        game_is_fleeting(game) && game->peers[own] ? game->peers[own]->token : (Token){""};
    return seats_return(call, game, own, &token);
}

static bool handle_resume(Call *call)
{
    char series[ID_LENGTH + 1];
    Game *game = NULL;
    Token token;

    /* A session has its entry after its game. */
    if (!call->restores && !require_to_be_free(call))
        return false;
    if (!call->request->token)
        return resume_by_account(call);
    if (!token_read(call->request->token, &token))
        return require_found(call, LOOKUP_MISSING, ERROR_BAD_TOKEN);
    if (token_is_entrants(&token))
        return entries_resume(call, &token);
    g_strlcpy(series, token.text, sizeof series);
    return require_found(call, lookup_latest(call->hub, call->peer, series, &game),
                         ERROR_BAD_TOKEN) &&
           seats_return_by_token(call, game, &token);
}

static bool would_resign(const Peer *peer)
{
    return peer->side != SIDE_NONE && game_is_playing(peer->game) && !game_keeps_seats(peer->game);
}

static bool would_keep_seat(const Peer *peer)
{
    return peer->side != SIDE_NONE && game_keeps_seats(peer->game);
}

static bool handle_leave(Call *call)
{
    const char *sentence = would_resign(call->peer) ? N_("You have resigned and left the game.")
                           : would_keep_seat(call->peer)
                               ? N_("Your seat is kept. Come back to it with resume.")
                           : call->peer->game ? N_("You have left the game.")
                                              : N_("You are in no game.");

    seating_leave(call->hub, call->peer);
    send_sentence(call->hub, call->peer, MESSAGE_OK, sentence);
    return true;
}

static bool handle_quit(Call *call)
{
    const char *sentence =
        would_resign(call->peer) ? N_("You have resigned. Goodbye.") : N_("Goodbye.");

    seating_leave(call->hub, call->peer);
    seating_dismiss(call->hub, call->peer, BYE_QUIT, i18n(call->peer->client.lang, sentence));
    return true;
}

const Handler RETURNING_HANDLERS[] = {
    {"resume", .handle = handle_resume},
    {"leave", handle_leave, .waits_for_rate = true},
    {"quit", handle_quit, .waits_for_rate = true},
    {0},
};
