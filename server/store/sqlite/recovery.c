#include "server/store/sqlite/recovery.h"

#include <stdlib.h>

#include "server/store/sqlite/events.h"
#include "server/store/sqlite/rows.h"
#include "server/store/sqlite/sanction_rows.h"
#include "server/system/log.h"

typedef struct {
    StoredGame game; /* without a board once it is found damaged */
    int events_seen; /* one more than the highest number */
} Candidate;

G_STATIC_ASSERT(offsetof(Candidate, game.serial) == 0);

static bool read_games(sqlite3 *db, const IdAllocator *allocator, GArray *candidates,
                       GError **error)
{
    g_autoptr(sqlite3_stmt) select =
        rows_prepare_select(db, "INDEXED BY games_by_end WHERE ended_ms IS NULL ORDER BY serial");
    int step = SQLITE_ERROR;

    while (select && (step = sqlite3_step(select)) == SQLITE_ROW) {
        Candidate candidate = {0};
        rows_read_game(select, allocator, &candidate.game);
        g_array_append_val(candidates, candidate);
    }
    return step == SQLITE_DONE || sql_problem(db, error);
}

static bool apply(StoredGame *game, const StoredEvent *stored)
{
    Board *board = game->board;
    GameEvent event = stored->event;

    event.value = stored_event_value(stored, &board->rules);
    if ((game->status != STATUS_PLAYING && event.kind != GAME_EVENT_SETUP) ||
        stored->ply != board->ply || !game_event_apply(&event, board))
        return false;
    game_log_append(&game->log, &event);
    return board->outcome == BOARD_OPEN;
}

/* An event that is there already is a repeat. One past a gap may come again after a repair. */
static void replay(GArray *candidates, const StoredEvent *event)
{
    Candidate *candidate = candidates->len == 0
                               ? NULL
                               : bsearch(&event->game, candidates->data, candidates->len,
                                         sizeof *candidate, serial_compare);

    if (!candidate || !candidate->game.board)
        return;
    candidate->events_seen = MAX(candidate->events_seen, event->number + 1);
    if (event->number == candidate->game.log.count && !apply(&candidate->game, event))
        stored_game_clear(&candidate->game);
}

static bool read_events(sqlite3 *db, GArray *candidates, GError **error)
{
    g_autoptr(sqlite3_stmt) select =
        sql_prepare(db, "SELECT moves, events, seq FROM live_moves ORDER BY seq");
    g_autoptr(GArray) events = g_array_new(FALSE, FALSE, sizeof(StoredEvent));
    int step = SQLITE_ERROR;

    while (select && (step = sqlite3_step(select)) == SQLITE_ROW) {
        if (!events_read(select, g_array_set_size(events, 0)))
            log_limited(LOG_LEVEL_ERROR,
                        "row %lld of live_moves is damaged, and its moves are lost",
                        sqlite3_column_int64(select, 2));
        for (guint i = 0; i < events->len; i++)
            replay(candidates, &g_array_index(events, StoredEvent, i));
    }
    return step == SQLITE_DONE || sql_problem(db, error);
}

static void keep_if_sound(Candidate *candidate, GArray *games)
{
    StoredGame *game = &candidate->game;

    if (game->board && game->log.count == candidate->events_seen) {
        stored_game_set_clocks(game);
        g_array_append_vals(games, game, 1);
        *game = (StoredGame){0};
        return;
    }
    log_line(LOG_LEVEL_ERROR,
             "game %s, with serial %" G_GINT64_FORMAT
             ", is damaged, and is set aside; the others go on",
             game->id, game->serial);
}

bool recovery_read(sqlite3 *db, Recovered *recovered, GError **error)
{
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));

    g_array_set_clear_func(candidates, (GDestroyNotify)stored_game_clear);
    recovered->games = g_array_new(FALSE, FALSE, sizeof(StoredGame));
    recovered->sanctions = g_array_new(FALSE, FALSE, sizeof(Sanction));
    g_array_set_clear_func(recovered->games, (GDestroyNotify)stored_game_clear);
    if (!read_games(db, &recovered->allocator, candidates, error) ||
        !read_events(db, candidates, error) || !sanction_rows_read(db, recovered->sanctions, error))
        return false;
    for (guint i = 0; i < candidates->len; i++)
        keep_if_sound(&g_array_index(candidates, Candidate, i), recovered->games);
    return true;
}

void recovery_clear(Recovered *recovered)
{
    g_clear_pointer(&recovered->games, g_array_unref);
    g_clear_pointer(&recovered->sanctions, g_array_unref);
}
