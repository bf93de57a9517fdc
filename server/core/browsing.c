/* The requests that look at games from outside. */
#include "server/core/call.h"
#include "server/core/game.h"
#include "server/core/journal.h"
#include "server/core/lobby.h"
#include "server/core/outbox.h"
#include "server/core/snapshot.h"

/* The cursor is the id of a page's last game. That marks a place even after the game has gone. */
static bool read_cursor(Call *call, Serial *after)
{
    const IdAllocator *allocator = journal_allocator(call->hub->journal);

    if (!call->request.after)
        return true;
    g_autofree char *id = g_ascii_strdown(call->request.after, -1);
    *after = ids_serial(allocator, id);
    return (*after > 0 && *after <= allocator->reserved) ||
           fail_with(&call->failure, ERROR_BAD_REQUEST,
                     "after must be what the last list gave as next; a room is typed as @name");
}

bool handle_list(Call *call)
{
    g_autofree char *room = call->request.room ? g_ascii_strdown(call->request.room, -1) : NULL;
    Game *games[LIST_PAGE + 1];
    Summary rows[LIST_PAGE];
    Serial after = 0;

    if (!read_cursor(call, &after))
        return false;
    const int found = lobby_page(call->hub->lobby, room, after, games, LIST_PAGE + 1);
    const GameList list = {rows, MIN(found, LIST_PAGE), room,
                           found > LIST_PAGE ? games[LIST_PAGE - 1]->stored.id : NULL};
    for (int i = 0; i < list.count; i++)
        snapshot_summary(games[i], &rows[i]);
    outbox_send(call->hub, call->peer, &(Message){MESSAGE_GAMES, .games = list});
    return true;
}

bool handle_peek(Call *call)
{
    Game *game = NULL;
    Summary row;

    if (!call_needs_found(call, game_find(call->hub, call->request.game, &game), ERROR_NOT_FOUND))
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

bool handle_record(Call *call)
{
    const Game *game = call->request.game ? call_find_started(call) : find_own(call);
    Message message;

    if (!game)
        return false;
    snapshot_record(game, &message);
    outbox_send(call->hub, call->peer, &message);
    return true;
}
