/* The requests that look at accounts. */
#include "server/core/accounts/ratings.h"
#include "server/core/games/game.h"
#include "server/core/peers/send.h"
#include "server/core/requests/call.h"

static bool handle_profile(Call *call)
{
    const char *name = call->request->name;
    const Account *account = name                  ? call_find_account(call, name)
                             : require_login(call) ? peer_account(call->peer)
                                                   : NULL;
    RatingRow rows[RATINGS_MAX];

    if (!account)
        return false;
    send_message(call->hub, call->peer,
                 &(Message){MESSAGE_PROFILE,
                            .profile = {accounts_person(account), account->stored.registered,
                                        account->peers.length > 0, rows,
                                        ratings_list(call->hub, account, rows)}});
    return true;
}

static bool handle_top(Call *call)
{
    const Rules *rules = &call->request->rules;
    TopRow rows[TOP_MAX];

    send_message(
        call->hub, call->peer,
        &(Message){MESSAGE_TOP, .top = {*rules, rows, ratings_top(call->hub, rules, rows)}});
    return true;
}

static WhoRow describe(const Account *account)
{
    WhoRow row = {.person = accounts_person(account)};

    for (const GSList *link = account->games; link && !*row.game.id; link = link->next) {
        const StoredGame *game = link->data;
        if (game->status == STATUS_PLAYING && !game->invitation && !game->room && !game->turn)
            g_strlcpy(row.game.id, game->id, sizeof row.game.id);
    }
    return row;
}

static bool handle_who(Call *call)
{
    const HubStats *stats = &call->hub->stats;
    WhoRow rows[WHO_MAX];
    Who who = {(int)(call->hub->edge->stats.connections - stats->logged_in -
                     call->hub->further_connections),
               rows, 0};

    for (const GList *link = accounts_online(call->hub)->head; link && who.count < WHO_MAX;
         link = link->next)
        rows[who.count++] = describe(link->data);
    send_message(call->hub, call->peer, &(Message){MESSAGE_WHO, .who = who});
    return true;
}

const Handler PEOPLE_HANDLERS[] = {
    {"profile", .handle = handle_profile},
    {"top", .handle = handle_top},
    {"who", .handle = handle_who},
    {0},
};
