/* What the operator can see. */
#include <inttypes.h>
#include <stdlib.h>

#include "common/base/text.h"
#include "common/render/phrase.h"
#include "server/core/accounts/accounts.h"
#include "server/core/games/registry.h"
#include "server/core/games/snapshot.h"
#include "server/core/peers/send.h"
#include "server/core/requests/answer.h"
#include "server/core/tournaments/tournament.h"
#include "server/core/tournaments/tournament_registry.h"

enum { ADDRESSES_SHOWN = 20 };

static void put_count(const Table *table, const char *label, int64_t count)
{
    write_cell(&table->text, "%s", label);
    write_cell(&table->text, "%" PRId64, count);
}

static bool handle_status(Call *call)
{
    const Hub *hub = call->hub;
    const HubStats *stats = &hub->stats;
    const LobbySize lobby = lobby_size(hub->lobby);
    const Table table = {.text = {g_ptr_array_new_with_free_func(g_free), 2}};

    write_cell(&table.text, "server");
    write_cell(&table.text, "inarowd " PACKAGE_VERSION ", %s",
               stats->paused ? "paused, as it cannot store" : "serving");
    write_cell(&table.text, "uptime");
    write_cell(&table.text, "%s", phrase_time(hub->wall - hub->started).text);
    put_count(&table, "connections", hub->edge->stats.connections);
    put_count(&table, "untrusted addresses", g_hash_table_size(hub->edge->origins->untrusted));
    put_count(&table, "accounts", stats->accounts);
    put_count(&table, "accounts online", accounts_online(hub)->length);
    put_count(&table, "games waiting", stats->games[STATUS_WAITING]);
    put_count(&table, "games playing", stats->games[STATUS_PLAYING]);
    put_count(&table, "tournaments", stats->tournaments);
    put_count(&table, "rooms with games", lobby.rooms);
    put_count(&table, "pairing queues", lobby.queues);
    put_count(&table, "moves since the start", stats->moves);
    write_cell(&table.text, "store");
    write_cell(&table.text, "%.1f MB",
               (double)hub->ports.store_usage(hub->ports.context).bytes / 1e6);
    return table_send(call, &table);
}

static gint compare_load(gconstpointer a, gconstpointer b, gpointer edge)
{
    const int64_t first = origins_recent_work(edge, *(const Origin *const *)a);
    const int64_t second = origins_recent_work(edge, *(const Origin *const *)b);

    return (first < second) - (first > second);
}

static void put_origin(const Hub *hub, const Table *table, const Origin *origin)
{
    const bool slowed =
        origins_wait(hub->edge, origin, SHARE_WORK, origins_burst(SHARE_WORK) * 2 / 3) > 0;

    write_cell(&table->text, "%s", prefix_text(&origin->network).text);
    write_cell(&table->text, "%" PRId64, origin->connections);
    write_cell(&table->text, "%.2f s", (double)origins_recent_work(hub->edge, origin) / 1e6);
    write_cell(&table->text, "%s",
               slowed                                                ? "work"
               : origins_wait(hub->edge, origin, SHARE_GAMES, 2) > 0 ? "games"
               : origins_wait(hub->edge, origin, SHARE_BYTES, origins_burst(SHARE_BYTES) / 100) > 0
                   ? "storage"
               : origins_wait(hub->edge, origin, SHARE_CHAT, 2) > 0 ? "chat"
                                                                    : "-");
}

static bool handle_addresses(Call *call)
{
    const Table table = table_begin(call, "ADDRESS CONNECTIONS WORK AT-ITS-LIMIT");
    g_autoptr(GPtrArray) origins = g_ptr_array_new();
    GHashTableIter all;
    gpointer origin = NULL;

    for (g_hash_table_iter_init(&all, call->hub->edge->origins->untrusted);
         g_hash_table_iter_next(&all, NULL, &origin);)
        g_ptr_array_add(origins, origin);
    g_ptr_array_sort_with_data(origins, compare_load, call->hub->edge);
    for (guint i = 0; i < MIN(origins->len, ADDRESSES_SHOWN); i++)
        put_origin(call->hub, &table, origins->pdata[i]);
    return table_send(call, &table);
}

static Label name_of(const Hub *hub, const Peer *peer)
{
    const Seat *seat = peer->side == SIDE_NONE ? NULL : &peer->game->stored.seats[peer->side];
    Identity identity = peer_identity(peer);
    const char *name =
        seat ? accounts_name(hub, seat->account, seat->name, &identity) : peer_name(peer);

    return phrase_person(&(TextWriter){0}, name, identity);
}

static bool handle_connections(Call *call)
{
    Table table = table_begin(call, "NUMBER ADDRESS GAME SEAT NAME");

    for (const GList *link = call->hub->edge->clients.head; link; link = link->next) {
        const Peer *peer = link->data;

        if ((int64_t)peer->number <= table.after || peer->client.role != ROLE_PLAYER ||
            peer_is_closed(peer))
            continue;
        if (!table_add_row(&table, (int64_t)peer->number))
            break;
        write_cell(&table.text, "%" PRIu64, peer->number);
        write_cell(&table.text, "%s", peer_describe(call->hub, peer).text);
        write_cell(&table.text, "%s", peer->game ? peer->game->stored.id : "-");
        write_cell(&table.text, "%s",
                   !peer->game               ? "-"
                   : peer->side == SIDE_NONE ? "watching"
                                             : SIDE_WORDS[peer->side]);
        write_cell(&table.text, "%s", name_of(call->hub, peer).text);
    }
    return table_send(call, &table);
}

static void put_game(const Hub *hub, const Table *table, const Game *game)
{
    Summary summary;

    snapshot_summary(hub, game, &summary);
    write_cell(&table->text, "%s", summary.id);
    write_cell(&table->text, "%s%s", STATUS_WORDS[summary.status],
               game->stored.invitation ? ", invitation" : "");
    write_cell(&table->text, "%s",
               phrase_terms(&summary.rules, &summary.control, summary.rated).text);
    write_cell(&table->text, "%s", game->stored.room ? game->stored.room : "-");
    write_cell(&table->text, "%d", summary.ply);
    write_cell(&table->text, "%u", game->watchers.length);
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        write_cell(&table->text, "%s",
                   phrase_player(&(TextWriter){0}, &summary.players[side]).text);
}

/* Keeps only a page's worth in order, since there may be very many. */
static bool handle_games(Call *call)
{
    Table table = table_begin(call, "GAME STATUS RULES ROOM MOVES WATCHERS X O");
    g_autoptr(GPtrArray) live = registry_live_games(call->hub);
    g_autoptr(GTree) page = g_tree_new(serial_compare);
    Serial last = INT64_MAX;

    for (guint i = 0; i < live->len; i++) {
        Game *game = live->pdata[i];

        if (game->stored.serial <= table.after || game->stored.serial > last)
            continue;
        g_tree_insert(page, &game->stored.serial, game);
        if (g_tree_nnodes(page) > ROWS_A_PAGE + 1) {
            last = *(const Serial *)g_tree_node_key(g_tree_node_last(page));
            g_tree_remove(page, &last);
        }
    }
    for (GTreeNode *node = g_tree_node_first(page);
         node && table_add_row(&table, *(const Serial *)g_tree_node_key(node));
         node = g_tree_node_next(node))
        put_game(call->hub, &table, g_tree_node_value(node));
    return table_send(call, &table);
}

static bool handle_all_tournaments(Call *call)
{
    const Table table = table_begin(call, "TOURNAMENT STATUS SYSTEM ENTRANTS ADDRESS TITLE");

    for (const GList *link = call->hub->tournaments->live.head; link; link = link->next) {
        const Tournament *tournament = link->data;
        const StoredTournament *stored = &tournament->stored;

        write_cell(&table.text, "%s", tournament->id);
        write_cell(&table.text, "%s%s", STAGE_WORDS[stored->stage],
                   stored->listed ? ", listed" : "");
        write_cell(&table.text, "%s", SYSTEM_WORDS[stored->system]);
        write_cell(&table.text, "%u", tournament->entrants->len);
        write_cell(&table.text, "%s",
                   prefix_is_set(&stored->network) ? prefix_text(&stored->network).text
                                                   : "trusted");
        write_cell(&table.text, "%s", stored->title);
    }
    return table_send(call, &table);
}

/* A page ends after so many accounts, however few of them fit. */
static bool handle_accounts(Call *call)
{
    Table table = table_begin(call, "NAME REGISTERED KIND");
    g_autofree char *wanted = text_fold(call->request->name ? call->request->name : "");
    const Account *account = NULL;

    for (int seen = 0; seen < ROWS_A_PAGE && (account = accounts_after(call->hub, table.after));
         seen++) {
        g_autofree char *name = text_fold(account->stored.name);
        g_autoptr(GDateTime) time =
            g_date_time_new_from_unix_utc(account->stored.registered / 1000);
        g_autofree char *registered = g_date_time_format(time, "%F %R");

        table.after = account->stored.serial;
        if (!strstr(name, wanted))
            continue;
        write_cell(&table.text, "%s", account->stored.name);
        write_cell(&table.text, "%s", registered);
        write_cell(&table.text, "%s", account->stored.bot ? "bot" : "person");
    }
    table.next = account ? table.after : 0;
    return table_send(call, &table);
}

static bool handle_bans(Call *call)
{
    const Hub *hub = call->hub;
    Table table = table_begin(call, "KIND TARGET TIME-LEFT");

    for (int64_t i = table.after; i < hub->sanctions->len && table_add_row(&table, i + 1); i++) {
        const Sanction *sanction = &g_array_index(hub->sanctions, Sanction, i);

        if (sanction->until <= hub->wall)
            continue;
        write_cell(&table.text, "%s", SANCTION_WORDS[sanction->kind]);
        write_cell(&table.text, "%s", call_target(call, sanction).text);
        write_cell(&table.text, "%s",
                   sanction->until == MILLIS_NEVER ? "for ever"
                                                   : phrase_time(sanction->until - hub->wall).text);
    }
    return table_send(call, &table);
}

/* The one who asks writes the copy, since the server may have no right to. */
static bool handle_backup(Call *call)
{
    send_sentence(call->hub, call->peer, MESSAGE_OK,
                  "No backup was made here: only inarowd --control can write the copy.");
    return true;
}

const Handler OVERVIEW_HANDLERS[] = {
    {"status", handle_status, .changes_nothing = true},
    {"addresses", handle_addresses, .changes_nothing = true},
    {"connections", handle_connections, .changes_nothing = true},
    {"games", handle_games, .changes_nothing = true},
    {"all-tournaments", handle_all_tournaments, .changes_nothing = true},
    {"accounts", handle_accounts, .changes_nothing = true},
    {"bans", handle_bans, .changes_nothing = true},
    {"backup", handle_backup, .changes_nothing = true},
    {0},
};
