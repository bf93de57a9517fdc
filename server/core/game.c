#include "server/core/game.h"

#include "server/core/journal.h"

Game *game_adopt(Hub *hub, const GameFacts *facts)
{
    Game *game = g_new(Game, 1);

    *game = (Game){
        .facts = *facts,
        .offer = NO_OFFER,
        .stopwatch.since = MILLIS_NEVER,
        .opened_at = hub->now,
        .attended_at = hub->now,
        .queue_link.data = game,
        .unattended_link.data = game,
    };
    g_hash_table_insert(hub->games, game->facts.id, game);
    hub->stats.games[facts->status]++;
    return game;
}

Game *game_new(Hub *hub, const Rules *rules, const TimeControl *control, const char *room)
{
    const Seat empty = {.computer = LEVEL_NONE, .replaced_at = -1, .clock_ms = control->base_ms};
    const Serial serial = journal_next_serial(hub->journal);
    GameFacts facts = {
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

    secrets_id(journal_ledger(hub->journal), serial, facts.id);
    return game_adopt(hub, &facts);
}

void game_set_status(Hub *hub, Game *game, Status status)
{
    hub->stats.games[game->facts.status]--;
    hub->stats.games[status]++;
    game->facts.status = status;
}

static Lookup load(Hub *hub, const char *id, Game **game)
{
    const Archive *archive = journal_archive(hub->journal);
    const Serial serial = secrets_serial(journal_ledger(hub->journal), id);
    GameFacts facts;
    const Lookup lookup = serial ? archive->load(archive->context, serial, &facts) : LOOKUP_MISSING;

    if (lookup == LOOKUP_FOUND) {
        *game = game_adopt(hub, &facts);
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
    return (*game)->facts.withdrawn ? LOOKUP_MISSING : LOOKUP_FOUND;
}

Lookup game_find_latest(Hub *hub, const char *id, Game **game)
{
    const Archive *archive = journal_archive(hub->journal);
    const Ledger *ledger = journal_ledger(hub->journal);
    Serial serial = secrets_serial(ledger, id);

    if (serial == 0)
        return LOOKUP_MISSING;
    if (archive->latest(archive->context, serial, &serial) == LOOKUP_FAILED)
        return LOOKUP_FAILED;
    /* Rematches of this very pass are not in the archive yet. */
    for (;; serial = (*game)->rematch) {
        char next[ID_LENGTH + 1];
        secrets_id(ledger, serial, next);
        const Lookup lookup = game_find(hub, next, game);
        if (lookup != LOOKUP_FOUND || (*game)->rematch == 0)
            return lookup;
    }
}

static bool is_needed(const Game *game)
{
    return game->facts.status != STATUS_OVER || game_connected(game) > 0 ||
           game->watchers.length > 0;
}

void game_release(Hub *hub, Game *game)
{
    if (game->doomed || is_needed(game))
        return;
    game->doomed = true;
    g_ptr_array_add(hub->doomed, game);
}

void game_collect(Hub *hub)
{
    for (guint i = 0; i < hub->doomed->len; i++) {
        Game *game = hub->doomed->pdata[i];
        game->doomed = false;
        if (is_needed(game))
            continue;
        g_assert(game->deadline.slot == 0 && game->search == 0 && !game->unsaved);
        hub->stats.games[STATUS_OVER]--;
        g_hash_table_remove(hub->games, game->facts.id);
    }
    g_ptr_array_set_size(hub->doomed, 0);
}

void game_free(Game *game)
{
    facts_clear(&game->facts);
    g_free(game);
}
