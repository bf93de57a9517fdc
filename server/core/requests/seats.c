#include "server/core/requests/seats.h"

#include "server/core/games/audience.h"
#include "server/core/games/seating.h"
#include "server/core/games/timers.h"
#include "server/core/peers/sanctions.h"

Claim seats_claim(const Call *call, const char *terms, const char *more_terms)
{
    Claim claim = {0};

    if (!call->request->nonce) {
        call->hub->ports.entropy(call->hub->ports.context, claim.secret, sizeof claim.secret);
        return claim;
    }
    g_autofree char *text = g_strdup_printf("%s %s%s", terms, call->request->nonce, more_terms);
    return token_claim_for(text);
}

void seats_replace(Hub *hub, Peer *holder)
{
    seating_dismiss(hub, holder, BYE_REPLACED,
                    i18n(holder->client.lang, "Another connection has taken this seat."));
}

bool seats_yield(Call *call, const Peer *holder)
{
    if (!call->restores || !holder || holder == call->peer || holder->client.hung_up)
        return false;
    seats_replace(call->hub, call->peer);
    return true;
}

static void take_over_from(Hub *hub, Peer *holder, const Peer *successor)
{
    seating_detach(hub, holder);
    if (holder != successor)
        seats_replace(hub, holder);
}

bool seats_need_account(Call *call, Serial account)
{
    if (sanctions_find_account(call->hub, SANCTION_BAN, account))
        return fail_with(&call->failure, ERROR_NOT_ALLOWED, "the operator has banned that account");
    return !accounts_get(call->hub, account) ||
           (require_login(call) &&
            (peer_account_serial(call->peer) == account ||
             fail_with(&call->failure, ERROR_NOT_ALLOWED, "that seat is another account's")));
}

bool seats_need_return(Call *call, Game *game, Side side)
{
    if (!seats_need_account(call, game->stored.seats[side].account))
        return false;
    if (game->peers[side] != call->peer && !require_to_be_free(call))
        return false;
    if (game_has_computer(game, side))
        return fail_with(&call->failure, ERROR_SEAT_LOST,
                         "you were away too long, and the computer has taken your seat");
    return game->peers[side] || require_seat_budget(call, game, side);
}

void seats_take_back(Call *call, Game *game, Side side, const Token *token)
{
    Hub *hub = call->hub;
    Peer *peer = call->peer;
    const bool was_away = !game->peers[side];

    if (!was_away)
        take_over_from(hub, game->peers[side], peer);
    seating_leave(hub, peer);
    seating_attach(peer, game, side);
    peer->token = *token;
    peer->owes_token = true;
    peer_log(hub, peer, "game %s: %s is back at %s", game->stored.id, SIDE_WORDS[side],
             peer_describe(hub, peer).text);
    if (was_away)
        (call->restores ? timers_attend_unasked : timers_attend)(hub, game);
    if (was_away && game->stored.status != STATUS_WAITING)
        audience_announce_except(hub, game, EVENT_PLAYER, peer);
    audience_send_look(hub, peer, EVENT_RESUME);
    if (game_keeps_seats(game) && !call->restores)
        audience_repeat_chat(hub, peer);
}

bool seats_return(Call *call, Game *game, Side side, const Token *token)
{
    if (!seats_need_return(call, game, side))
        return false;
    if (!seats_yield(call, game->peers[side]))
        seats_take_back(call, game, side, token);
    return true;
}

Side seats_find(const Game *game, const Token *token)
{
    const Digest digest = token_digest(token);

    return stored_game_seat_of(&game->stored, &digest);
}

bool seats_return_by_token(Call *call, Game *game, const Token *token)
{
    const Side side = seats_find(game, token);

    return side == SIDE_NONE ? require_found(call, LOOKUP_MISSING, ERROR_BAD_TOKEN)
                             : seats_return(call, game, side, token);
}
