/* What has changed since the last commit, and the way to the archive. */
#ifndef INAROW_SERVER_CORE_JOURNAL_H
#define INAROW_SERVER_CORE_JOURNAL_H

#include "server/core/world.h"

Journal *journal_new(const Archive *archive, const IdAllocator *allocator);
void journal_free(Journal *journal);

const Archive *journal_archive(const Journal *journal);
const IdAllocator *journal_allocator(const Journal *journal);
Serial journal_next_serial(Journal *journal);

/* The game is stored as it stands at the commit. */
void journal_note_game(Journal *journal, Game *game);
void journal_note_move(Journal *journal, const Game *game);

/* After a failure everything stays noted, for another try. */
bool journal_commit(Journal *journal);

#endif
