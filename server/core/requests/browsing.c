/* The requests that look at games from outside. */
#include "common/formats/records.h"
#include "server/base/ids.h"
#include "server/core/games/lookup.h"
#include "server/core/games/snapshot.h"
#include "server/core/jobs/jobs.h"
#include "server/core/peers/send.h"
#include "server/core/requests/call.h"
#include "server/core/tournaments/tournament_registry.h"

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
                     "\"after\" must be the \"next\" value of the previous page; to name a room, "
                     "type @name");
}

static bool handle_list(Call *call)
{
    g_autofree char *room = call->request->room ? g_ascii_strdown(call->request->room, -1) : NULL;
    StoredGame *games[LIST_PAGE + 1];
    Summary rows[LIST_PAGE];
    Serial after = 0;

    if (!read_cursor(call, &after))
        return false;
    const int found = lobby_page(call->hub->lobby, room, after,
                                 request_has(call->request, "status"), games, LIST_PAGE + 1);
    const GameList list = {rows, MIN(found, LIST_PAGE), room,
                           .next = found > LIST_PAGE ? games[LIST_PAGE - 1]->id : NULL};
    for (int i = 0; i < list.count; i++)
        snapshot_summary(call->hub, game_of(games[i]), &rows[i]);
    send_message(call->hub, call->peer, &(Message){MESSAGE_GAMES, .games = list});
    return true;
}

static bool read_owner(Call *call, GameQuery *query)
{
    if (call->request->tournament) {
        query->kind = QUERY_FIXTURES;
        query->owner = tournament_registry_serial(call->hub, call->request->tournament);
    }
    if (!call->request->player)
        return true;
    const Account *account = call_find_account(call, call->request->player);
    query->kind = account == peer_account(call->peer) ? QUERY_OWN : QUERY_PLAYER;
    query->owner = account ? account->stored.serial : 0;
    return account != NULL;
}

/* The cursor is the end and the id of a page's last game, as in 1767225600000-k3m9x2ab. */
static bool read_history_query(Call *call, GameQuery *query)
{
    const Request *request = call->request;
    g_autofree char *room = g_ascii_strdown(request->room ? request->room : "", -1);
    g_autofree char *after = g_ascii_strdown(request->after ? request->after : "", -1);
    char *rest = NULL;

    if ((request->room != NULL) + (request->player != NULL) + (request->tournament != NULL) > 1)
        return fail_with(&call->failure, ERROR_BAD_REQUEST,
                         "history takes only one of room, player and tournament");
    *query = (GameQuery){QUERY_ROOM, .limit = HISTORY_PAGE + 1, .ended = MILLIS_NEVER};
    if (!read_owner(call, query))
        return false;
    g_strlcpy(query->text, room, sizeof query->text);
    if (!request->after)
        return true;
    query->ended = g_ascii_strtoll(after, &rest, 10);
    query->serial = *rest == '-' ? ids_serial(journal_allocator(call->hub->journal), rest + 1) : 0;
    return query->serial > 0 || fail_with(&call->failure, ERROR_BAD_REQUEST,
                                          "\"after\" must be the \"next\" value of the previous "
                                          "page; to name a room, type @name");
}

static void send_history(const Call *call, const char *room, const GArray *games)
{
    const Request *request = call->request;
    g_autofree char *owner =
        request->player       ? g_strconcat(" of ", failure_quote(request->player).text, NULL)
        : request->tournament ? g_strconcat(" in ", failure_quote(request->tournament).text, NULL)
                              : NULL;
    Summary rows[HISTORY_PAGE];
    Ending endings[HISTORY_PAGE];
    GameList list = {rows, .room = *room ? room : NULL, .owner = owner, .endings = endings};
    g_autofree char *next = NULL;

    for (guint i = 0; i < MIN(games->len, HISTORY_PAGE); i++) {
        const Game game = {.stored = g_array_index(games, StoredGame, i)};

        if (i == HISTORY_PAGE - 1 && games->len > HISTORY_PAGE)
            next = g_strdup_printf("%" G_GINT64_FORMAT "-%s", game.stored.ended, game.stored.id);
        list.unreadable += !game.stored.board;
        if (!game.stored.board)
            continue;
        snapshot_summary(call->hub, &game, &rows[list.count]);
        endings[list.count++] = (Ending){snapshot_result(&game), game.stored.ended};
    }
    list.next = next;
    if (!next && !request->tournament)
        list.pruned_until = call->hub->ports.store_usage(call->hub->ports.context).pruned_until;
    send_message(call->hub, call->peer, &(Message){MESSAGE_GAMES, .games = list});
}

static bool handle_history(Call *call)
{
    const GArray *games = NULL;
    GameQuery query = {0};
    Batch unsaved;

    if (!read_history_query(call, &query))
        return false;
    /* A game that has ended in this pass is in the store after it. */
    if (!call->peer->deferred && journal_batch(call->hub->journal, &unsaved) &&
        unsaved.game_count > 0)
        return call_wait(call, 0);
    if (!require_found(call, lookup_history(call->hub, call->peer, &query, &games),
                       ERROR_NOT_FOUND))
        return false;
    if (query.kind == QUERY_FIXTURES && games->len == 0 && !call->request->after &&
        !tournament_registry_get(call->hub, query.owner))
        return fail_with(&call->failure, ERROR_NOT_FOUND,
                         "there is no such tournament, or it has no stored games");
    send_history(call, query.text, games);
    return true;
}

static bool handle_peek(Call *call)
{
    Game *game = NULL;
    Summary row;

    if (!require_found(call, lookup_to_watch(call->hub, call->peer, call->request->game, &game),
                       ERROR_NOT_FOUND))
        return false;
    snapshot_summary(call->hub, game, &row);
    const bool watch_only =
        game->stored.status == STATUS_WAITING && lookup_is_watch_id(call->hub, call->request->game);
    if (watch_only)
        ids_watch_id(journal_allocator(call->hub->journal), game->stored.serial, row.id);
    send_message(call->hub, call->peer,
                 &(Message){MESSAGE_GAMES, .games = {&row, .count = 1, .watch_only = watch_only}});
    return true;
}

static bool handle_record(Call *call)
{
    const Game *game = call_find_named_or_own(call);
    g_autoptr(GString) file = g_string_new(NULL);
    Message message;

    if (!game)
        return false;
    snapshot_record(call->hub, game, &message);
    if (request_has(call->request, "as") && call->request->as != FILE_JSON) {
        const char *refusal = records_write(file, &message.record, NULL, call->request->as);

        if (refusal)
            return fail_with(&call->failure, ERROR_NOT_ALLOWED, "%s",
                             i18n(call->failure.lang, refusal));
        message.record.file = file->str;
    }
    send_message(call->hub, call->peer, &message);
    return true;
}

const Handler BROWSING_HANDLERS[] = {
    {"list", .handle = handle_list},
    {"history", .handle = handle_history},
    {"peek", .handle = handle_peek},
    {"record", .handle = handle_record},
    {0},
};
