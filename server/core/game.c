#include "server/core/game.h"

#include "server/core/journal.h"

Game *game_adopt(Hub *hub, const StoredGame *stored)
{
    Game *game = g_new(Game, 1);

    *game = (Game){
        .stored = *stored,
        .offer = NO_OFFER,
        .stopwatch.since = MILLIS_NEVER,
        .opened_at = hub->now,
        .attended_at = hub->now,
        .queue_link.data = game,
        .unattended_link.data = game,
    };
    g_hash_table_insert(hub->games, game->stored.id, game);
    hub->stats.games[stored->status]++;
    return game;
}

Game *game_new(Hub *hub, const Rules *rules, const TimeControl *control, const char *room)
{
    const Seat empty = {.computer = LEVEL_NONE, .replaced_at = -1, .clock_ms = control->base_ms};
    const Serial serial = journal_next_serial(hub->journal);
    StoredGame stored = {
        .serial = serial,
        .series = serial,
        .status = STATUS_WAITING,
        .reason = REASON_NONE,
        .winner = SIDE_NONE,
        .control = *control,
        .room = g_strdup(room),
        .started = MILLIS_NEVER,
        .ended = MILLIS_NEVER,
        .seats = {empty, empty},
        .board = board_new(rules),
    };

    ids_id(journal_allocator(hub->journal), serial, stored.id);
    return game_adopt(hub, &stored);
}

void game_set_status(Hub *hub, Game *game, Status status)
{
    hub->stats.games[game->stored.status]--;
    hub->stats.games[status]++;
    game->stored.status = status;
}

static Lookup load(Hub *hub, const char *id, Game **game)
{
    const Archive *archive = journal_archive(hub->journal);
    const Serial serial = ids_serial(journal_allocator(hub->journal), id);
    StoredGame stored;
    const Lookup lookup =
        serial ? archive->load(archive->context, serial, &stored) : LOOKUP_MISSING;

    if (lookup == LOOKUP_FOUND) {
        *game = game_adopt(hub, &stored);
        game_release(hub, *game);
    }
    return lookup;
}

Lookup game_find(Hub *hub, const char *id, Game **game)
{
    g_autofree char *lower = g_ascii_strdown(id, -1);

    *game = g_hash_table_lookup(hub->games, lower);
    if (!*game)
        return load(hub, lower, game);
    return (*game)->stored.withdrawn ? LOOKUP_MISSING : LOOKUP_FOUND;
}

Lookup game_find_latest(Hub *hub, const char *id, Game **game)
{
    const Archive *archive = journal_archive(hub->journal);
    const IdAllocator *allocator = journal_allocator(hub->journal);
    Serial serial = ids_serial(allocator, id);

    if (serial == 0)
        return LOOKUP_MISSING;
    if (archive->latest(archive->context, serial, &serial) == LOOKUP_FAILED)
        return LOOKUP_FAILED;
    /* Rematches of this very pass are not in the archive yet. */
    for (;; serial = (*game)->rematch) {
        char next[ID_LENGTH + 1];
        ids_id(allocator, serial, next);
        const Lookup lookup = game_find(hub, next, game);
        if (lookup != LOOKUP_FOUND || (*game)->rematch == 0)
            return lookup;
    }
}

static bool is_needed(const Game *game)
{
    return game->stored.status != STATUS_OVER || game_connected(game) > 0 ||
           game->watchers.length > 0;
}

void game_release(Hub *hub, Game *game)
{
    if (game->pending_free || is_needed(game))
        return;
    game->pending_free = true;
    g_ptr_array_add(hub->pending_free, game);
}

void game_collect(Hub *hub)
{
    for (guint i = 0; i < hub->pending_free->len; i++) {
        Game *game = hub->pending_free->pdata[i];
        game->pending_free = false;
        if (is_needed(game))
            continue;
        g_assert(game->deadline.slot == 0 && game->search == 0 && !game->unsaved);
        hub->stats.games[STATUS_OVER]--;
        g_hash_table_remove(hub->games, game->stored.id);
    }
    g_ptr_array_set_size(hub->pending_free, 0);
}

void game_free(Game *game)
{
    stored_game_clear(&game->stored);
    g_free(game);
}
