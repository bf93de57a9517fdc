#include "server/core/games/registry.h"

#include <string.h>

#include "server/base/folding.h"
#include "server/base/ids.h"
#include "server/core/accounts/accounts.h"

struct Registry {
    GHashTable *games; /* by id */
    GHashTable *nonces;
    GHashTable *rematches; /* the running ones by correspondence, by series */
    GPtrArray *pending_free;
};

Registry *registry_new(void)
{
    Registry *registry = g_new(Registry, 1);

    *registry =
        (Registry){g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)game_free),
                   g_hash_table_new_full(digest_hash, digest_same, g_free, NULL),
                   g_hash_table_new(g_int64_hash, g_int64_equal), g_ptr_array_new()};
    return registry;
}

void registry_free(Registry *registry)
{
    g_hash_table_unref(registry->games);
    g_hash_table_unref(registry->nonces);
    g_hash_table_unref(registry->rematches);
    g_ptr_array_unref(registry->pending_free);
    g_free(registry);
}

void registry_add_nonce(Hub *hub, Game *game, const Digest *nonce)
{
    if (digest_is_set(nonce))
        g_hash_table_insert(hub->registry->nonces, g_memdup2(nonce, sizeof *nonce), game);
}

void registry_add_account(Hub *hub, Game *game, Side side)
{
    Account *account = accounts_get(hub, game->stored.seats[side].account);

    if (account && !game->stored.puzzle && !g_slist_find(account->games, &game->stored))
        account->games = g_slist_append(account->games, &game->stored);
}

static void forget_player(Hub *hub, Game *game, Seat *seat)
{
    Account *account = accounts_get(hub, seat->account);

    if (account)
        account->games = g_slist_remove(account->games, &game->stored);
    /* A wait that has moved into another game has taken its nonce along. */
    if (registry_find_nonce(hub, &seat->nonce) == game)
        g_hash_table_remove(hub->registry->nonces, &seat->nonce);
    seat->nonce = (Digest){0};
}

static void index_rematch(Hub *hub, Game *game)
{
    if (!game->stored.turn || game->stored.series == game->stored.serial)
        return;
    if (game_is_playing(game))
        g_hash_table_replace(hub->registry->rematches, &game->stored.series, game);
    else
        g_hash_table_remove(hub->registry->rematches, &game->stored.series);
}

Game *registry_adopt(Hub *hub, const StoredGame *stored)
{
    Game *game = g_new(Game, 1);

    *game = (Game){
        .stored = *stored,
        .offer = NO_OFFER,
        .stopwatch.since = MILLIS_NEVER,
        .changed_at = hub->now,
        .attended_at = hub->now,
        .changed_here = stored->status != STATUS_OVER,
    };
    g_hash_table_insert(hub->registry->games, game->stored.id, game);
    index_rematch(hub, game);
    hub->stats.games[stored->status]++;
    for (Side side = SIDE_X; side <= SIDE_O && stored->status != STATUS_OVER; side++) {
        registry_add_nonce(hub, game, &stored->seats[side].nonce);
        registry_add_account(hub, game, side);
    }
    return game;
}

Game *registry_create(Hub *hub, const Rules *rules, const TimeControl *control, const char *room)
{
    const Seat empty = {.computer = LEVEL_NONE, .replaced_at = -1, .clock_ms = control->base_ms};
    const Serial serial = journal_next_serial(hub->journal);
    StoredGame stored = {
        .serial = serial,
        .series = serial,
        .status = STATUS_WAITING,
        .reason = REASON_NONE,
        .forfeit = FORFEIT_NONE,
        .winner = SIDE_NONE,
        .control = *control,
        .room = g_strdup(room),
        .started = MILLIS_NEVER,
        .ended = MILLIS_NEVER,
        .seats = {empty, empty},
        .board = board_new(rules),
        .turn = control->turn_ms ? g_memdup2(&NO_TURN, sizeof NO_TURN) : NULL,
    };

    ids_id(journal_allocator(hub->journal), serial, stored.id);
    return registry_adopt(hub, &stored);
}

void registry_set_status(Hub *hub, Game *game, Status status)
{
    hub->stats.games[game->stored.status]--;
    hub->stats.games[status]++;
    game->stored.status = status;
    index_rematch(hub, game);
    for (Side side = SIDE_X; side <= SIDE_O && status == STATUS_OVER; side++)
        forget_player(hub, game, &game->stored.seats[side]);
}

void registry_wake(Hub *hub, Game *game)
{
    if (!board_is_folded(game->stored.board))
        return;
    stored_game_unfold(&game->stored);
    if (game->stored.turn->chat)
        chat_log_parse(&game_extras(game)->chat_log, game->stored.turn->chat);
    registry_release(hub, game);
}

Game *registry_find(Hub *hub, const char *id)
{
    Game *game = g_hash_table_lookup(hub->registry->games, id);

    if (game)
        registry_wake(hub, game);
    return game;
}

Game *registry_find_serial(Hub *hub, Serial serial)
{
    char id[ID_LENGTH + 1];

    ids_id(journal_allocator(hub->journal), serial, id);
    return registry_find(hub, id);
}

int64_t registry_count_live(const Hub *hub)
{
    return hub->stats.games[STATUS_WAITING] + hub->stats.games[STATUS_PLAYING];
}

const Game *registry_find_series(const Hub *hub, const char *id)
{
    const Game *first = g_hash_table_lookup(hub->registry->games, id);
    const Serial series = ids_serial(journal_allocator(hub->journal), id);

    return first && first->stored.status != STATUS_OVER
               ? first
               : g_hash_table_lookup(hub->registry->rematches, &series);
}

Game *registry_find_nonce(const Hub *hub, const Digest *nonce)
{
    return g_hash_table_lookup(hub->registry->nonces, nonce);
}

static GPtrArray *list_games(const Hub *hub, bool with_finished)
{
    GPtrArray *live = g_ptr_array_new();
    GHashTableIter games;
    gpointer game = NULL;

    for (g_hash_table_iter_init(&games, hub->registry->games);
         g_hash_table_iter_next(&games, NULL, &game);)
        if (with_finished || ((Game *)game)->stored.status != STATUS_OVER)
            g_ptr_array_add(live, game);
    return live;
}

GPtrArray *registry_live_games(const Hub *hub)
{
    return list_games(hub, false);
}

GPtrArray *registry_all_games(const Hub *hub)
{
    return list_games(hub, true);
}

static bool is_needed(const Game *game)
{
    return (game->stored.status != STATUS_OVER && !game->stored.turn) || game_connected(game) > 0 ||
           game->watchers.length > 0;
}

void registry_release(Hub *hub, Game *game)
{
    if (game->pending_free || is_needed(game))
        return;
    game->pending_free = true;
    g_ptr_array_add(hub->registry->pending_free, game);
}

guint registry_released(const Hub *hub)
{
    return hub->registry->pending_free->len;
}

void registry_collect(Hub *hub, guint count, GameAction *leaving)
{
    for (guint i = 0; i < count; i++) {
        Game *game = hub->registry->pending_free->pdata[i];

        if (game->stored.unsaved) {
            g_ptr_array_add(hub->registry->pending_free, game);
            continue;
        }
        game->pending_free = false;
        if (is_needed(game))
            continue;
        if (game_keeps_seats(game)) {
            stored_game_fold(&game->stored);
            game_drop_extras(game);
            continue;
        }
        g_assert(game->deadline.slot == 0 && game->search == 0);
        leaving(hub, game);
        hub->stats.games[STATUS_OVER]--;
        g_hash_table_remove(hub->registry->games, game->stored.id);
    }
    if (count > 0)
        g_ptr_array_remove_range(hub->registry->pending_free, 0, count);
}
