/* What has changed since the last commit. */
#ifndef INAROW_SERVER_CORE_BASE_JOURNAL_H
#define INAROW_SERVER_CORE_BASE_JOURNAL_H

#include "server/base/archive.h"

typedef struct Journal Journal;

/* Past so many rows, further deadlines or requests wait for the next commit. */
enum { JOURNAL_ROWS_A_PASS = 4096 };

Journal *journal_new(void);
void journal_free(Journal *journal);
/* Ids go on after the allocator's reserved ones. */
void journal_open(Journal *journal, const IdAllocator *allocator);

const IdAllocator *journal_allocator(const Journal *journal);
Serial journal_next_serial(Journal *journal);

/* The game, or the list, is stored as it stands at the commit. */
void journal_note_game(Journal *journal, StoredGame *game);
void journal_note_sanctions(Journal *journal, const GArray *sanctions);
void journal_note_event(Journal *journal, const StoredGame *game, int number);
/* With every event of its log. */
void journal_note_whole_game(Journal *journal, StoredGame *game);

/* A row is stored as it stands now. */
void journal_put(Journal *journal, RowKind kind, const void *row);
void journal_delete(Journal *journal, RowKind kind, const void *row);
size_t journal_rows(const Journal *journal);

/* What has changed since the last seal. False if nothing has. */
bool journal_batch(const Journal *journal, Batch *batch);
/* The number of that batch. All those before the one that is sealed are stored. */
uint64_t journal_batch_number(const Journal *journal);
/* A commit has taken the batch, and further changes begin the next. */
void journal_seal(Journal *journal);
/* Unless it was saved, the sealed batch goes back in front of the next. */
void journal_settle(Journal *journal, bool saved);

#endif
