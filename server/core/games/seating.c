#include "server/core/games/seating.h"

#include "server/base/names.h"
#include "server/core/games/audience.h"
#include "server/core/games/challenges.h"
#include "server/core/games/computer.h"
#include "server/core/games/feed.h"
#include "server/core/games/flow.h"
#include "server/core/games/lookup.h"
#include "server/core/games/registry.h"
#include "server/core/games/timers.h"
#include "server/core/jobs/jobs.h"
#include "server/core/peers/send.h"
#include "server/core/peers/visitors.h"
#include "server/edge/admission.h"
#include "server/edge/outbox.h"

void seating_attach(Peer *peer, Game *game, Side side)
{
    if (game->extras && side != SIDE_NONE)
        game->extras->excused_until[side] = 0;
    peer->game = game;
    peer->side = side;
    peer->logged_as_talker = peer->owes_state = peer->moved_on = false;
    peer->shown_token = game->stored.status == STATUS_OVER;
    if (side != SIDE_NONE) {
        game->peers[side] = peer;
        return;
    }
    peer->watch_link = (GList){.data = peer};
    g_queue_push_tail_link(&game->watchers, &peer->watch_link);
}

void seating_detach(Hub *hub, Peer *peer)
{
    /* A hint that it waits for is answered while it still has its seat. */
    const bool awaits_hint = peer->hold == HOLD_SEARCH;
    if (awaits_hint)
        computer_stop(hub, peer->game);
    Game *game = g_steal_pointer(&peer->game);

    if (peer->side == SIDE_NONE)
        g_queue_unlink(&game->watchers, &peer->watch_link);
    else
        game->peers[peer->side] = NULL;
    peer->side = SIDE_NONE;
    if (game->watchers.length == 0)
        feed_end(hub, game);
    if (awaits_hint)
        timers_rearm(hub, game);
    registry_release(hub, game);
}

void seating_name(Hub *hub, const Peer *peer, Game *game, Side side)
{
    Seat *seat = &game->stored.seats[side];

    seat->account = peer_account_serial(peer);
    seat->name = seat->account ? g_ref_string_new_intern(NAME_OF_ACCOUNT)
                 : peer->name  ? g_ref_string_acquire(peer->name)
                               : g_ref_string_new_intern(peer_name(peer));
    registry_add_account(hub, game, side);
}

void seating_take(Hub *hub, Peer *peer, Game *game, Side side, const Claim *claim)
{
    Seat *seat = &game->stored.seats[side];

    peer->token = token_new(game->stored.id, claim);
    peer->owes_token = true;
    seat->digest = token_digest(&peer->token);
    seat->nonce = claim->nonce;
    seating_name(hub, peer, game, side);
    registry_add_nonce(hub, game, &seat->nonce);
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
    audience_announce(hub, game, EVENT_PLAYER);
    return NULL;
}

static void note_absence(Hub *hub, Game *game)
{
    timers_attend(hub, game);
    if (game_is_playing(game))
        audience_announce(hub, game, EVENT_PLAYER);
}

void seating_leave(Hub *hub, Peer *peer)
{
    const Side side = peer->side;
    Game *game = stand_up(hub, peer);

    if (game && game_keeps_seats(game))
        note_absence(hub, game);
    else if (game && game_is_playing(game))
        flow_end(hub, game, REASON_RESIGN, side_other(side));
    else if (game)
        flow_give_up(hub, game);
}

static void charge_origin(Hub *hub, const Peer *peer, Game *game)
{
    Unattended *oldest = origins_add_unattended(hub->edge, peer->client.origin, &game->unattended);

    if (!oldest)
        return;
    Game *surplus = OWNER_OF(oldest, Game, unattended);
    hub->edge->stats.refusals[REFUSAL_UNATTENDED]++;
    peer_log(hub, peer,
             "game %s: given up, since %s has left too many unattended games (max-per-address)",
             surplus->stored.id, peer_describe(hub, peer).text);
    flow_give_up(hub, surplus);
}

/* The connection has ended. */
static void drop(Hub *hub, Peer *peer)
{
    Game *game = stand_up(hub, peer);

    if (!game)
        return;
    if (game_is_fleeting(game) || game->stored.puzzle) {
        flow_give_up(hub, game);
        return;
    }
    note_absence(hub, game);
    if (game_connected(game) == 0 && !game->stored.tournament && !game->stored.turn)
        charge_origin(hub, peer, game);
}

void seating_close(Hub *hub, Peer *peer)
{
    admission_begin_closing(hub->edge, &peer->client);
    drop(hub, peer);
    lookup_finish(peer);
    jobs_finish(hub, peer);
    accounts_log_out(hub, peer);
    visitors_remove(hub, peer);
    if (peer_tournament(peer))
        hub->on_follower_gone(hub, peer);
    deadline_cancel(hub->deadlines, &peer->deadline);
    outbox_of(hub->edge, &peer->client);
}

void seating_dismiss(Hub *hub, Peer *peer, ByeReason reason, const char *sentence)
{
    send_message(hub, peer, &(Message){MESSAGE_BYE, sentence, .bye = reason});
    seating_close(hub, peer);
}

void seating_call_off(Hub *hub, Game *game, ChallengeEnd reason)
{
    challenges_end(hub, game, reason);
    if (game->peers[game_host(game)])
        seating_detach(hub, game->peers[game_host(game)]);
    flow_give_up(hub, game);
}

void seating_call_off_all(Hub *hub, const Account *account)
{
    for (const GSList *link = account->games; link;) {
        Game *game = game_of(link->data);

        link = link->next;
        if (!game_is_playing(game))
            seating_call_off(hub, game, CHALLENGE_DECLINED);
    }
}

void seating_dismiss_account(Hub *hub, Account *account, const Peer *except, ByeReason reason,
                             const char *english)
{
    for (const GList *link = account->peers.head; link;) {
        Peer *peer = link->data;

        link = link->next;
        if (peer != except)
            seating_dismiss(hub, peer, reason, i18n(peer->client.lang, english));
    }
}
