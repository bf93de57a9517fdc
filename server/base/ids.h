/* Game ids. They are part of the store's format: how they are made must not change.
 *
 * An id is a keyed permutation of the game's serial. So it is never reused and cannot be guessed
 * from another, and the store needs no index on it. */
#ifndef INAROW_SERVER_BASE_IDS_H
#define INAROW_SERVER_BASE_IDS_H

#include "server/base/stored_game.h"

/* As many as there are ids: 31 to the power of 8. */
#define SERIALS_MAX INT64_C(852891037441)

enum { WATCH_ID_LENGTH = ID_LENGTH + 1 };

void ids_id(const IdAllocator *allocator, Serial serial, char id[ID_LENGTH + 1]);
/* 0 for a text that is no id. It must be in lower case. */
Serial ids_serial(const IdAllocator *allocator, const char *id);
/* A game's second id, for watchers. It is one letter longer, and tells nothing of the first. */
void ids_watch_id(const IdAllocator *allocator, Serial serial, char id[WATCH_ID_LENGTH + 1]);
Serial ids_watched_serial(const IdAllocator *allocator, const char *id);

/* Where a server that starts now goes on counting, so that no id of games which the store has lost
 * comes again. `behind` says that the store is known to be an older state. */
Serial ids_first_free(const IdAllocator *allocator, Millis wall, bool behind, uint32_t random);

#endif
