#include "server/core/journal.h"

/* A wait that is never stored uses up an id too. Reserving in blocks keeps that from costing a
 * write each time. */
enum { SERIALS_A_BLOCK = 1024 };

struct Journal {
    Archive archive;
    IdAllocator allocator;
    bool allocator_changed;
    Serial last_serial;
    GPtrArray *games;
    GArray *moves;
};

G_STATIC_ASSERT(offsetof(Game, stored) == 0);

Journal *journal_new(const Archive *archive, const IdAllocator *allocator)
{
    Journal *journal = g_new(Journal, 1);

    *journal = (Journal){
        .archive = *archive,
        .allocator = *allocator,
        .last_serial = allocator->reserved,
        .games = g_ptr_array_new(),
        .moves = g_array_new(FALSE, FALSE, sizeof(MoveFact)),
    };
    return journal;
}

void journal_free(Journal *journal)
{
    g_ptr_array_unref(journal->games);
    g_array_unref(journal->moves);
    g_free(journal);
}

const Archive *journal_archive(const Journal *journal)
{
    return &journal->archive;
}

const IdAllocator *journal_allocator(const Journal *journal)
{
    return &journal->allocator;
}

Serial journal_next_serial(Journal *journal)
{
    if (journal->last_serial == journal->allocator.reserved) {
        journal->allocator.reserved += SERIALS_A_BLOCK;
        journal->allocator_changed = true;
    }
    return ++journal->last_serial;
}

void journal_note_game(Journal *journal, Game *game)
{
    if (!game->unsaved)
        g_ptr_array_add(journal->games, game);
    game->unsaved = true;
}

void journal_note_move(Journal *journal, const Game *game)
{
    const Board *board = game->stored.board;
    const MoveFact move = {
        .game = game->stored.serial,
        .ply = board->ply - 1,
        .spot = rules_spot(&board->rules, board_last(board)),
        .clock_ms = game->stored.seats[side_other(board_turn(board))].clock_ms,
    };

    g_array_append_val(journal->moves, move);
}

bool journal_commit(Journal *journal)
{
    const Batch batch = {
        .games = (const StoredGame *const *)journal->games->pdata,
        .game_count = journal->games->len,
        .moves = (const void *)journal->moves->data,
        .move_count = journal->moves->len,
        .allocator = journal->allocator_changed ? &journal->allocator : NULL,
    };

    if (batch.game_count == 0 && batch.move_count == 0 && !batch.allocator)
        return true;
    if (!journal->archive.save(journal->archive.context, &batch))
        return false;
    for (size_t i = 0; i < batch.game_count; i++)
        ((Game *)journal->games->pdata[i])->unsaved = false;
    g_ptr_array_set_size(journal->games, 0);
    g_array_set_size(journal->moves, 0);
    journal->allocator_changed = false;
    return true;
}
