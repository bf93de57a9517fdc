/* What the operator can do. */
#include <math.h>
#include <string.h>

#include "server/core/games/flow.h"
#include "server/core/games/registry.h"
#include "server/core/games/seating.h"
#include "server/core/peers/sanctions.h"
#include "server/core/peers/send.h"
#include "server/core/requests/answer.h"
#include "server/core/tournaments/director.h"
#include "server/core/tournaments/tournament_registry.h"
#include "server/edge/outbox.h"

static bool is_player(const Peer *peer)
{
    return peer->client.role == ROLE_PLAYER && peer->client.phase == CLIENT_OPEN;
}

static bool handle_kick(Call *call)
{
    for (const GList *link = call->hub->edge->clients.head; link; link = link->next) {
        Peer *peer = link->data;

        if ((int64_t)peer->number != call->request->number || !is_player(peer))
            continue;
        seating_dismiss(call->hub, peer, BYE_KICKED,
                        i18n(peer->client.lang, "The operator has closed your connection."));
        return answer_done(call, "kicked connection %d, at %s", call->request->number,
                           peer_describe(call->hub, peer).text);
    }
    return fail_with(&call->failure, ERROR_NOT_FOUND, "there is no connection with that number");
}

/* An address may have its port, as the log and the lists show it. Alone, it stands for all that
 * counts as one address, so that an IPv6 host cannot just take the next. */
static bool read_target(Call *call, Sanction *sanction)
{
    const char *text = call->request->target;
    const bool whole = strchr(text, '/') != NULL;
    const Account *account = accounts_find(call->hub, text);
    Prefix *target = &sanction->target;
    Address address;

    sanction->account = account ? account->stored.serial : 0;
    if (account)
        return true;
    if (whole ? !prefix_parse(text, target)
              : !address_parse(text, &address) || !prefix_parse(address.host, target))
        return fail_with(&call->failure, ERROR_BAD_REQUEST,
                         "\"%s\" is no account, IP address or prefix, such as 203.0.113.0/24",
                         failure_quote(text).text);
    if (!whole)
        *target = endpoint_network(&(Endpoint){target->ip, 0});
    return true;
}

static bool impose(Call *call, Sanction *sanction)
{
    const double hours = call->request->hours;

    sanction->until =
        hours > 0 ? call->hub->wall + (Millis)ceil(hours * 3600 * 1000) : MILLIS_NEVER;
    return read_target(call, sanction) &&
           (sanctions_add(call->hub, sanction) ||
            fail_with(&call->failure, ERROR_SERVER_FULL,
                      "there can be at most %d bans and silences", SANCTIONS_MAX));
}

static char *describe_span(const Call *call)
{
    return call->request->hours > 0 ? g_strdup_printf("for %g h", call->request->hours)
                                    : g_strdup("until that is lifted");
}

static bool covers(const Hub *hub, const Sanction *ban, const Peer *peer)
{
    if (!ban->account)
        return prefix_covers(&ban->target, peer_endpoint(hub, peer));
    return peer_account_serial(peer) == ban->account ||
           (peer->side != SIDE_NONE &&
            peer->game->stored.seats[peer->side].account == ban->account);
}

static bool handle_ban(Call *call)
{
    g_autofree char *span = describe_span(call);
    Sanction ban = {.kind = SANCTION_BAN};
    int dropped = 0;

    if (!impose(call, &ban))
        return false;
    for (const GList *link = call->hub->edge->clients.head; link; link = link->next) {
        Peer *peer = link->data;

        if (!is_player(peer) || !covers(call->hub, &ban, peer))
            continue;
        seating_dismiss(call->hub, peer, BYE_BANNED,
                        ban.account
                            ? i18n(peer->client.lang, "The operator has banned your account.")
                            : i18n(peer->client.lang, "The operator has banned your address."));
        dropped++;
    }
    if (ban.account)
        seating_call_off_all(call->hub, accounts_get(call->hub, ban.account));
    director_drop_banned(call->hub, &ban);
    return answer_done(call, "banned %s %s; connections dropped: %d", call_target(call, &ban).text,
                       span, dropped);
}

static bool handle_silence(Call *call)
{
    g_autofree char *span = describe_span(call);
    Sanction silence = {.kind = SANCTION_SILENCE};

    return impose(call, &silence) &&
           answer_done(call, "silenced %s %s", call_target(call, &silence).text, span);
}

static bool lift(Call *call, SanctionKind kind)
{
    Sanction target = {.kind = kind};

    if (!read_target(call, &target))
        return false;
    if (!sanctions_lift(call->hub, &target))
        return fail_with(&call->failure, ERROR_NOT_FOUND,
                         "there is no %s of exactly %s; bans lists them", SANCTION_WORDS[kind],
                         call_target(call, &target).text);
    return answer_done(call, "lifted the %s of %s", SANCTION_WORDS[kind],
                       call_target(call, &target).text);
}

static bool handle_unban(Call *call)
{
    return lift(call, SANCTION_BAN);
}

static bool handle_unsilence(Call *call)
{
    return lift(call, SANCTION_SILENCE);
}

static bool handle_announce(Call *call)
{
    const Message message = {MESSAGE_NOTICE, call->request->text, .notice = NOTICE_ANNOUNCEMENT};

    send_begin_broadcast(call->hub);
    for (const GList *link = call->hub->edge->clients.head; link; link = link->next) {
        Peer *peer = link->data;

        if (is_player(peer) && call->hub->stats.paused)
            outbox_send_now(call->hub->edge, peer->client.handle, peer->client.form, &message);
        else if (is_player(peer))
            send_broadcast_to(call->hub, peer, &message);
    }
    return answer_done(call, "announced: %s", call->request->text);
}

/* A game that waits has no state to end with, so its host is told by a farewell. */
static bool handle_abort(Call *call)
{
    g_autofree char *id = g_ascii_strdown(call->request->game, -1);
    Game *game = registry_find(call->hub, id);
    Tournament *tournament =
        tournament_registry_get(call->hub, tournament_registry_serial(call->hub, id));

    if (tournament && tournament_is_live(tournament)) {
        director_cancel(call->hub, tournament, NULL);
        return answer_done(call, "cancelled tournament %s", id);
    }

    if (!game || game->stored.status == STATUS_OVER)
        return fail_with(&call->failure, ERROR_NOT_FOUND,
                         "there is no such game that waits or runs");
    Peer *host = game_is_playing(game) ? NULL : game->peers[game_host(game)];
    if (host) {
        seating_detach(call->hub, host);
        seating_dismiss(call->hub, host, BYE_KICKED,
                        i18n(host->client.lang, "The operator has called off your game."));
    }
    flow_give_up(call->hub, game);
    return answer_done(call, "aborted game %s", id);
}

const Handler MODERATION_HANDLERS[] = {
    {"kick", .handle = handle_kick},
    {"ban", .handle = handle_ban},
    {"unban", .handle = handle_unban},
    {"silence", .handle = handle_silence},
    {"unsilence", .handle = handle_unsilence},
    {"announce", handle_announce, .changes_nothing = true},
    {"abort", .handle = handle_abort},
    {0},
};
