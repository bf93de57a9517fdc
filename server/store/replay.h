/* Puts the live games together from their rows and their events, through the rules. */
#ifndef INAROW_SERVER_STORE_REPLAY_H
#define INAROW_SERVER_STORE_REPLAY_H

#include "server/base/archive.h"
#include "server/store/columns.h"

typedef struct {
    GArray *candidates;
    GArray *events;
} Replay;

Replay replay_new(void);
void replay_clear(Replay *replay);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Replay, replay_clear)

/* First all the games, by serial; then the rows of live_events, with their events and seq, in
 * order. */
void replay_add_game(Replay *replay, const Cursor *cursor, const IdAllocator *allocator);
void replay_add_events(Replay *replay, const Cursor *cursor);
/* A new array of StoredGame. A damaged game is named in the log, and left out. */
GArray *replay_finish(Replay *replay);

#endif
