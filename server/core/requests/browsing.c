/* The requests that look at games from outside. */
#include "server/core/base/ids.h"
#include "server/core/game/lookup.h"
#include "server/core/game/snapshot.h"
#include "server/core/people/outbox.h"
#include "server/core/requests/call.h"

/* The cursor is the id of a page's last game. That marks a place even after the game has gone. */
static bool read_cursor(Call *call, Serial *after)
{
    const IdAllocator *allocator = journal_allocator(call->hub->journal);

    if (!call->request->after)
        return true;
    g_autofree char *id = g_ascii_strdown(call->request->after, -1);
    *after = ids_serial(allocator, id);
    return (*after > 0 && *after <= allocator->reserved) ||
           fail_with(&call->failure, ERROR_BAD_REQUEST,
                     "after must be what the last list gave as next; a room is typed as @name");
}

static bool handle_list(Call *call)
{
    g_autofree char *room = call->request->room ? g_ascii_strdown(call->request->room, -1) : NULL;
    StoredGame *games[LIST_PAGE + 1];
    Summary rows[LIST_PAGE];
    Serial after = 0;

    if (!read_cursor(call, &after))
        return false;
    const int found = lobby_page(call->hub->lobby, room, after, games, LIST_PAGE + 1);
    const GameList list = {rows, MIN(found, LIST_PAGE), room,
                           found > LIST_PAGE ? games[LIST_PAGE - 1]->id : NULL};
    for (int i = 0; i < list.count; i++)
        snapshot_summary(game_of(games[i]), &rows[i]);
    outbox_send(call->hub, call->peer, &(Message){MESSAGE_GAMES, .games = list});
    return true;
}

static bool handle_peek(Call *call)
{
    Game *game = NULL;
    Summary row;

    if (!call_needs_found(call, lookup_game(call->hub, call->peer, call->request->game, &game),
                          ERROR_NOT_FOUND))
        return false;
    snapshot_summary(game, &row);
    outbox_send(call->hub, call->peer, &(Message){MESSAGE_GAMES, .games = {&row, .count = 1}});
    return true;
}

static const Game *find_own(Call *call)
{
    if (call_needs_started_game(call))
        return call->peer->game;
    if (call->peer->game)
        call->failure.code = ERROR_NOT_FOUND;
    return NULL;
}

static bool handle_record(Call *call)
{
    const Game *game = call->request->game ? call_find_started(call) : find_own(call);
    Message message;

    if (!game)
        return false;
    snapshot_record(game, &message);
    outbox_send(call->hub, call->peer, &message);
    return true;
}

const Handler BROWSING_HANDLERS[] = {
    {"list", .handle = handle_list},
    {"peek", .handle = handle_peek},
    {"record", .handle = handle_record},
    {0},
};
