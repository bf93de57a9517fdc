#include "server/core/base/journal.h"

/* A wait that is never stored uses up an id too. Reserving in blocks keeps that from costing a
 * write each time. */
enum { SERIALS_A_BLOCK = 1024 };

typedef struct {
    GPtrArray *games;
    GArray *events;
    GArray *changes;
    const GArray *sanctions;
    bool allocator_changed;
} Notes;

struct Journal {
    IdAllocator allocator;
    Serial last_serial;
    uint64_t batches_saved;
    bool is_sealed;
    Notes open;
    Notes sealed;
};

static void clear_change(gpointer change)
{
    g_free(((RowChange *)change)->row);
}

static Notes notes_new(void)
{
    const Notes notes = {g_ptr_array_new(), g_array_new(FALSE, FALSE, sizeof(StoredEvent)),
                         .changes = g_array_new(FALSE, FALSE, sizeof(RowChange))};

    g_array_set_clear_func(notes.changes, clear_change);
    return notes;
}

static void notes_clear(const Notes *notes)
{
    g_ptr_array_unref(notes->games);
    g_array_unref(notes->events);
    g_array_unref(notes->changes);
}

Journal *journal_new(void)
{
    return g_memdup2(&(Journal){.open = notes_new(), notes_new()}, sizeof(Journal));
}

void journal_free(Journal *journal)
{
    notes_clear(&journal->open);
    notes_clear(&journal->sealed);
    g_free(journal);
}

static void reserve_serials(Journal *journal)
{
    journal->allocator.reserved += SERIALS_A_BLOCK;
    journal->open.allocator_changed = true;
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
    if (game->puzzle)
        return;
    if (!game->unsaved)
        g_ptr_array_add(journal->open.games, game);
    game->unsaved = true;
}

void journal_note_sanctions(Journal *journal, const GArray *sanctions)
{
    journal->open.sanctions = sanctions;
}

void journal_put(Journal *journal, RowKind kind, const void *row)
{
    g_array_append_vals(journal->open.changes,
                        &(RowChange){kind, false, g_memdup2(row, ROW_SIZES[kind])}, 1);
}

void journal_delete(Journal *journal, RowKind kind, const void *row)
{
    g_array_append_vals(journal->open.changes,
                        &(RowChange){kind, true, g_memdup2(row, ROW_SIZES[kind])}, 1);
}

size_t journal_rows(const Journal *journal)
{
    return journal->open.changes->len;
}

void journal_note_event(Journal *journal, const StoredGame *game, int number)
{
    if (!game->puzzle)
        g_array_append_vals(journal->open.events,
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
        .games = (const StoredGame *const *)journal->open.games->pdata,
        .game_count = journal->open.games->len,
        .events = (const void *)journal->open.events->data,
        .event_count = journal->open.events->len,
        .changes = (const void *)journal->open.changes->data,
        .change_count = journal->open.changes->len,
        .allocator = journal->open.allocator_changed ? &journal->allocator : NULL,
        .sanctions = journal->open.sanctions,
    };
    return batch->game_count > 0 || batch->event_count > 0 || batch->change_count > 0 ||
           batch->allocator || batch->sanctions;
}

uint64_t journal_batch_number(const Journal *journal)
{
    return journal->batches_saved + journal->is_sealed;
}

void journal_seal(Journal *journal)
{
    const Notes empty = journal->sealed;

    journal->sealed = journal->open;
    journal->open = empty;
    journal->is_sealed = true;
    for (guint i = 0; i < journal->sealed.games->len; i++)
        ((StoredGame *)journal->sealed.games->pdata[i])->unsaved = false;
}

static void reopen(Journal *journal)
{
    const Notes *sealed = &journal->sealed;
    Notes *open = &journal->open;
    gsize count = 0;
    g_autofree RowChange *changes = g_array_steal(sealed->changes, &count);

    for (guint i = 0; i < sealed->games->len; i++)
        journal_note_game(journal, sealed->games->pdata[i]);
    g_array_prepend_vals(open->events, sealed->events->data, sealed->events->len);
    g_array_prepend_vals(open->changes, changes, (guint)count);
    open->sanctions = open->sanctions ? open->sanctions : sealed->sanctions;
    open->allocator_changed |= sealed->allocator_changed;
}

void journal_settle(Journal *journal, bool saved)
{
    Notes *sealed = &journal->sealed;

    if (!saved)
        reopen(journal);
    journal->batches_saved += saved;
    journal->is_sealed = false;
    g_ptr_array_set_size(sealed->games, 0);
    g_array_set_size(sealed->events, 0);
    g_array_set_size(sealed->changes, 0);
    sealed->allocator_changed = false;
    sealed->sanctions = NULL;
}
