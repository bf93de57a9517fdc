#include "server/store/replay.h"

#include <stdlib.h>

#include "server/base/folding.h"
#include "server/store/events.h"
#include "server/store/game_row.h"
#include "server/system/log.h"

typedef struct {
    StoredGame game; /* without a board once it is found damaged */
    int events_seen; /* one more than the highest number */
} Candidate;

G_STATIC_ASSERT(offsetof(Candidate, game.serial) == 0);

/* An event that is there already is a repeat. One past a gap may come again after a repair. */
static void replay_event(GArray *candidates, const StoredEvent *event)
{
    Candidate *candidate = candidates->len == 0
                               ? NULL
                               : bsearch(&event->game, candidates->data, candidates->len,
                                         sizeof *candidate, serial_compare);

    if (!candidate || !candidate->game.board)
        return;
    candidate->events_seen = MAX(candidate->events_seen, event->number + 1);
    if (event->number != candidate->game.log.count)
        return;
    if (candidate->game.status == STATUS_PLAYING || game_event_is_given(&event->event))
        game_log_append(&candidate->game.log, &event->event);
    else
        stored_game_clear(&candidate->game);
}

static void keep_if_sound(Candidate *candidate, GArray *games)
{
    StoredGame *game = &candidate->game;

    if (game->board && game->log.count == candidate->events_seen && stored_game_replay(game)) {
        if (game->turn)
            stored_game_fold(game);
        else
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

Replay replay_new(void)
{
    const Replay replay = {g_array_new(FALSE, FALSE, sizeof(Candidate)),
                           g_array_new(FALSE, FALSE, sizeof(StoredEvent))};

    g_array_set_clear_func(replay.candidates, (GDestroyNotify)stored_game_clear);
    return replay;
}

void replay_clear(Replay *replay)
{
    g_clear_pointer(&replay->candidates, g_array_unref);
    g_clear_pointer(&replay->events, g_array_unref);
}

void replay_add_game(Replay *replay, const Cursor *cursor, const IdAllocator *allocator)
{
    Candidate candidate = {0};

    /* Boards are made one at a time at the end, since there may be very many. */
    if (game_row_read(cursor, allocator, &candidate.game))
        candidate.game.board = board_fold(candidate.game.board);
    g_array_append_val(replay->candidates, candidate);
}

void replay_add_events(Replay *replay, const Cursor *cursor)
{
    if (!events_read_live(cursor, g_array_set_size(replay->events, 0)))
        log_limited(LOG_LEVEL_ERROR,
                    "row %" G_GINT64_FORMAT " of live_events is damaged, and its moves are lost",
                    cursor->get(cursor->context, 1, VALUE_INTEGER).integer);
    for (guint i = 0; i < replay->events->len; i++)
        replay_event(replay->candidates, &g_array_index(replay->events, StoredEvent, i));
}

GArray *replay_finish(Replay *replay)
{
    GArray *games = g_array_new(FALSE, FALSE, sizeof(StoredGame));

    g_array_set_clear_func(games, (GDestroyNotify)stored_game_clear);
    for (guint i = 0; i < replay->candidates->len; i++)
        keep_if_sound(&g_array_index(replay->candidates, Candidate, i), games);
    return games;
}
