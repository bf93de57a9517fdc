#include "server/core/base/journal.h"

/* A wait that is never stored uses up an id too. Reserving in blocks keeps that from costing a
 * write each time. */
enum { SERIALS_A_BLOCK = 1024 };

struct Journal {
    IdAllocator allocator;
    bool allocator_changed;
    Serial last_serial;
    GPtrArray *games;
    GArray *events;
    GArray *changes;
    const GArray *sanctions;
};

static void clear_change(gpointer change)
{
    g_free(((RowChange *)change)->row);
}

Journal *journal_new(void)
{
    Journal *journal = g_new(Journal, 1);

    *journal = (Journal){.games = g_ptr_array_new(),
                         .events = g_array_new(FALSE, FALSE, sizeof(StoredEvent)),
                         .changes = g_array_new(FALSE, FALSE, sizeof(RowChange))};
    g_array_set_clear_func(journal->changes, clear_change);
    return journal;
}

void journal_free(Journal *journal)
{
    g_ptr_array_unref(journal->games);
    g_array_unref(journal->events);
    g_array_unref(journal->changes);
    g_free(journal);
}

static void reserve_serials(Journal *journal)
{
    journal->allocator.reserved += SERIALS_A_BLOCK;
    journal->allocator_changed = true;
}

/* The first commit also shows at once whether the store can be written. */
void journal_open(Journal *journal, const IdAllocator *allocator)
{
    journal->allocator = *allocator;
    journal->last_serial = allocator->reserved;
    reserve_serials(journal);
}

const IdAllocator *journal_allocator(const Journal *journal)
{
    return &journal->allocator;
}

Serial journal_next_serial(Journal *journal)
{
    if (journal->last_serial == journal->allocator.reserved)
        reserve_serials(journal);
    return ++journal->last_serial;
}

void journal_note_game(Journal *journal, StoredGame *game)
{
    if (!game->unsaved)
        g_ptr_array_add(journal->games, game);
    game->unsaved = true;
}

void journal_note_sanctions(Journal *journal, const GArray *sanctions)
{
    journal->sanctions = sanctions;
}

void journal_put(Journal *journal, RowKind kind, const void *row)
{
    g_array_append_vals(journal->changes,
                        &(RowChange){kind, false, g_memdup2(row, ROW_SIZES[kind])}, 1);
}

void journal_delete(Journal *journal, RowKind kind, const void *row)
{
    g_array_append_vals(journal->changes, &(RowChange){kind, true, g_memdup2(row, ROW_SIZES[kind])},
                        1);
}

size_t journal_rows(const Journal *journal)
{
    return journal->changes->len;
}

void journal_note_event(Journal *journal, const StoredGame *game, int number)
{
    g_array_append_vals(journal->events,
                        &(StoredEvent){game->serial, number, game->log.events[number]}, 1);
}

void journal_note_whole_game(Journal *journal, StoredGame *game)
{
    journal_note_game(journal, game);
    for (int number = 0; number < game->log.count; number++)
        journal_note_event(journal, game, number);
}

bool journal_batch(const Journal *journal, Batch *batch)
{
    *batch = (Batch){
        .games = (const StoredGame *const *)journal->games->pdata,
        .game_count = journal->games->len,
        .events = (const void *)journal->events->data,
        .event_count = journal->events->len,
        .changes = (const void *)journal->changes->data,
        .change_count = journal->changes->len,
        .allocator = journal->allocator_changed ? &journal->allocator : NULL,
        .sanctions = journal->sanctions,
    };
    return batch->game_count > 0 || batch->event_count > 0 || batch->change_count > 0 ||
           batch->allocator || batch->sanctions;
}

void journal_clear(Journal *journal)
{
    for (guint i = 0; i < journal->games->len; i++)
        ((StoredGame *)journal->games->pdata[i])->unsaved = false;
    g_ptr_array_set_size(journal->games, 0);
    g_array_set_size(journal->events, 0);
    g_array_set_size(journal->changes, 0);
    journal->allocator_changed = false;
    journal->sanctions = NULL;
}
