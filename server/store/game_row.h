/* A game as a row of the table `games`. */
#ifndef INAROW_SERVER_STORE_GAME_ROW_H
#define INAROW_SERVER_STORE_GAME_ROW_H

#include "server/store/columns.h"

/* A game, and what its row has in another form. */
typedef struct {
    StoredGame game;
    Serial series; /* 0 for the first of one */
    Rules rules;
    char *moves; /* these two are NULL until it is over */
    GByteArray *events;
} GameRow;

extern const Table GAMES_TABLE;

/* It borrows from the game. */
GameRow game_row_make(const StoredGame *stored);
void game_row_clear(GameRow *row);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GameRow, game_row_clear)

/* False, with only the serial and the id left, for a row that makes no sense. A running game comes
 * without its events. */
bool game_row_read(const Cursor *cursor, const IdAllocator *allocator, StoredGame *stored);
/* For a list of finished games. It takes the moves on trust, as replaying many would hold up the
 * loop. */
bool game_row_skim(const Cursor *cursor, const IdAllocator *allocator, StoredGame *stored);

#endif
