#include "server/core/requests/call.h"

#include "server/core/accounts/ratings.h"
#include "server/core/games/actions.h"
#include "server/core/games/audience.h"
#include "server/core/games/correspondence.h"
#include "server/core/games/lookup.h"
#include "server/core/games/registry.h"
#include "server/core/games/storage_share.h"
#include "server/core/jobs/jobs.h"
#include "server/core/peers/sanctions.h"

enum { SEAT_BURST = 10, SEAT_COST = G_USEC_PER_SEC };

bool call_wait(Call *call, Millis wait)
{
    call->peer->hold = HOLD_TIME;
    deadline_set(call->hub->deadlines, &call->peer->deadline, call->hub->now + wait);
    return false;
}

bool require_started_game(Call *call)
{
    const Game *game = call->peer->game;

    if (!game)
        return fail_with(&call->failure, ERROR_NO_GAME, "you are in no game");
    return game->stored.status != STATUS_WAITING ||
           fail_with(&call->failure, ERROR_NO_GAME, "your game has not started yet");
}

bool require_seat(Call *call)
{
    const char *named = call->request->game;

    call->game = call->peer->game;
    call->side = call->peer->side;
    if (!require_started_game(call))
        return false;
    if (named && g_ascii_strcasecmp(named, call->game->stored.id) != 0)
        return fail_with(&call->failure, ERROR_NO_GAME, "you are not in that game");
    return call->side != SIDE_NONE ||
           fail_with(&call->failure, ERROR_NOT_ALLOWED, "you are only watching this game");
}

/* After a takeover, a repeated request for the last game must not act on the next. */
bool require_action(Call *call, Action action)
{
    const Denial denial = call->repeated && call->peer->moved_on && action <= ACTION_TAKEBACK
                              ? (Denial){ERROR_GAME_OVER, N_("the game is over")}
                              : actions_check(call->game, call->side, action);

    return !denial.sentence ||
           fail_with(&call->failure, denial.code, "%s", i18n(call->failure.lang, denial.sentence));
}

bool call_has_other_seq(const Call *call)
{
    return request_has(call->request, "seq") && call->request->seq != call->game->stored.log.count;
}

static bool was_done(const StoredGame *game, int seq, GameEvent asked, Side side)
{
    const GameEvent *done = seq >= 0 && seq < game->log.count ? &game->log.events[seq] : NULL;

    return done && done->kind == asked.kind &&
           (asked.kind == GAME_EVENT_TAKEBACK ||
            (done->value == asked.value &&
             game_log_actor(&game->log, &game->board->rules, seq) == side));
}

bool call_answer_other_seq(Call *call, GameEvent asked)
{
    const StoredGame *game = &call->peer->game->stored;

    if (!was_done(game, call->request->seq, asked, call->peer->side))
        return fail_with(&call->failure, ERROR_STALE_PLY,
                         "that request's seq is not the current one; the game is at seq %d",
                         game->log.count);
    audience_send_look(call->hub, call->peer, EVENT_LOOK);
    return true;
}

bool require_storage(Call *call)
{
    Hub *hub = call->hub;
    const Millis wait = storage_wait(hub, call->peer->client.origin);

    if (storage_is_short(hub)) {
        hub->edge->stats.refusals[REFUSAL_DISK]++;
        peer_log(hub, call->peer, "%s: refused, since the disk is nearly full",
                 peer_describe(hub, call->peer).text);
        return fail_with(&call->failure, ERROR_SERVER_FULL,
                         "the server's disk is nearly full, so only the running games can go on");
    }
    if (wait == 0)
        return true;
    hub->edge->stats.refusals[REFUSAL_BYTES]++;
    peer_log(hub, call->peer,
             "%s: refused, since its address has reached the daily limit of stored bytes",
             peer_describe(hub, call->peer).text);
    return fail_with(&call->failure, ERROR_RATE_LIMITED,
                     "an address may store %d MB of games a day; try again in %d s",
                     (int)(origins_burst(SHARE_BYTES) / 1000000), (int)((wait + 999) / 1000));
}

bool require_budget(Call *call, int games)
{
    const Millis wait =
        origins_wait(call->hub->edge, call->peer->client.origin, SHARE_GAMES, games);

    if (wait > 0) {
        call->hub->edge->stats.refusals[REFUSAL_GAME_RATE] += !call->peer->deferred;
        peer_log(call->hub, call->peer, "%s: has to wait, for starting too many games",
                 peer_describe(call->hub, call->peer).text);
        return call_wait(call, wait);
    }
    origins_spend(call->hub->edge, call->peer->client.origin, SHARE_GAMES, games);
    return true;
}

bool require_room_for_a_game(Call *call)
{
    Hub *hub = call->hub;

    if (registry_count_live(hub) < hub->policy.max_games)
        return require_budget(call, 1);
    hub->edge->stats.refusals[REFUSAL_GAMES]++;
    peer_log(hub, call->peer, "%s: refused a game, at max-games",
             peer_describe(hub, call->peer).text);
    return fail_with(&call->failure, ERROR_SERVER_FULL, "the server holds at most %d games",
                     (int)hub->policy.max_games);
}

static bool require_below(Call *call, int count, int max, const char *refusal)
{
    return count < max || fail_with(&call->failure, ERROR_NOT_ALLOWED, refusal, max);
}

bool require_room_for_correspondence(Call *call, bool waits)
{
    static const CorrespondenceLoad account_max = {100, 10};
    static const CorrespondenceLoad address_max = {500, 50};
    const CorrespondenceLoad account = correspondence_of_account(call->peer);
    const CorrespondenceLoad address =
        correspondence_of_address(call->hub, call->peer->client.origin);
    /* They stay for months, so they must not fill the room that live games need. */
    const int64_t server_max = call->hub->policy.max_games / 2;

    if (waits && call->hub->stats.correspondence >= server_max)
        return fail_with(&call->failure, ERROR_SERVER_FULL,
                         "the server holds at most %d correspondence games", (int)server_max);
    return require_below(call, account.games, account_max.games,
                         N_("an account has at most %d correspondence games at a time")) &&
           require_below(call, address.games, address_max.games,
                         N_("an address has at most %d correspondence games at a time")) &&
           (!waits ||
            (require_below(
                 call, account.waits, account_max.waits,
                 N_("an account has at most %d correspondence games that wait for an opponent")) &&
             require_below(
                 call, address.waits, address_max.waits,
                 N_("an address has at most %d correspondence games that wait for an opponent"))));
}

bool require_found(Call *call, Lookup lookup, ErrorCode missing)
{
    if (lookup == LOOKUP_FOUND || lookup == LOOKUP_PENDING)
        return lookup == LOOKUP_FOUND;
    if (lookup == LOOKUP_FAILED)
        return fail_with(&call->failure, ERROR_SERVER_FULL,
                         "the server cannot read its stored games just now");
    if (missing == ERROR_BAD_TOKEN)
        return fail_with(&call->failure, missing, "that token leads to no game");
    return fail_with(&call->failure, missing, "there is no such game");
}

bool require_seat_budget(Call *call, Game *game, Side side)
{
    if (origin_is_trusted(call->peer->client.origin))
        return true;
    const Millis wait = budget_wait(&game_extras(game)->seat_budgets[side], call->hub->now,
                                    SEAT_COST, (int64_t)SEAT_BURST * SEAT_COST);
    if (wait > 0)
        return call_wait(call, wait);
    budget_spend(&game_extras(game)->seat_budgets[side], call->hub->now, SEAT_COST);
    return true;
}

Game *call_find_started(Call *call)
{
    Game *game = NULL;

    if (!require_found(call, lookup_to_watch(call->hub, call->peer, call->request->game, &game),
                       ERROR_NOT_FOUND))
        return NULL;
    if (game->stored.status != STATUS_WAITING)
        return game;
    fail_with(&call->failure, ERROR_NOT_FOUND, "that game has not started yet");
    return NULL;
}

Game *call_find_named_or_own(Call *call)
{
    if (call->request->game)
        return call_find_started(call);
    if (require_started_game(call))
        return call->peer->game;
    if (call->peer->game)
        call->failure.code = ERROR_NOT_FOUND;
    return NULL;
}

bool require_to_be_free(Call *call)
{
    const Peer *peer = call->peer;

    if (!peer->game || peer->side == SIDE_NONE || peer->game->stored.status == STATUS_OVER ||
        peer->game->stored.puzzle || game_keeps_seats(peer->game))
        return true;
    return fail_with(&call->failure, ERROR_ALREADY_PLAYING,
                     "you are already in a game; leave it first");
}

bool require_login(Call *call)
{
    return peer_account(call->peer) || fail_with(&call->failure, ERROR_LOGIN_REQUIRED,
                                                 "that needs an account; log in or register first");
}

bool require_rating(Call *call, const Rules *rules)
{
    return require_login(call) &&
           (ratings_has_room(peer_account(call->peer), rules) ||
            fail_with(&call->failure, ERROR_NOT_ALLOWED,
                      "an account has ratings under at most %d sets of rules", RATINGS_MAX));
}

bool require_room_for_a_job(Call *call, JobClass kind)
{
    enum { TRY_AGAIN_MS = 40 };
    const Admission admission = jobs_admission(call->hub, call->peer, kind);

    if (admission != ADMISSION_FULL)
        return admission == ADMISSION_NOW || call_wait(call, TRY_AGAIN_MS);
    call->hub->edge->stats.refusals[REFUSAL_JOBS]++;
    return fail_with(&call->failure, ERROR_SERVER_FULL,
                     "the server is too busy for that request just now; try again soon");
}

bool require_voice(Call *call)
{
    if (sanctions_find(call->hub, SANCTION_SILENCE, peer_endpoint(call->hub, call->peer)))
        return fail_with(&call->failure, ERROR_NOT_ALLOWED,
                         "the operator has turned chat off for your address");
    const Peer *peer = call->peer;
    const Serial account = peer_account(peer) || peer->side == SIDE_NONE
                               ? peer_account_serial(peer)
                               : peer->game->stored.seats[peer->side].account;
    return !sanctions_find_account(call->hub, SANCTION_SILENCE, account) ||
           fail_with(&call->failure, ERROR_NOT_ALLOWED,
                     "the operator has turned chat off for your account");
}

bool require_free_name(Call *call, const char *name)
{
    if (!name)
        return fail_with(&call->failure, ERROR_BAD_REQUEST,
                         "an account's name has %d to %d letters, digits, - or _", ACCOUNT_NAME_MIN,
                         ACCOUNT_NAME_MAX);
    return !accounts_is_taken(call->hub, name) ||
           fail_with(&call->failure, ERROR_NAME_TAKEN,
                     "that name, or one that looks like it, is taken");
}

Account *call_find_account(Call *call, const char *name)
{
    Account *account = accounts_find(call->hub, name);

    if (!account)
        fail_with(&call->failure, ERROR_NOT_FOUND, "there is no account \"%s\"",
                  failure_quote(name).text);
    return account;
}

Label call_target(const Call *call, const Sanction *sanction)
{
    const EndpointText prefix = prefix_text(&sanction->target);
    Label target;

    g_strlcpy(target.text, accounts_name(call->hub, sanction->account, prefix.text, &(Identity){0}),
              sizeof target.text);
    return target;
}
