/* A game as a row of the table `games`. */
#ifndef INAROW_SERVER_STORE_GAME_ROW_H
#define INAROW_SERVER_STORE_GAME_ROW_H

#include "server/store/columns.h"

/* The order in which finished games are deleted for room. A tournament's have none, since they go
 * together. */
typedef enum { WORTH_NONE = -1, WORTH_UNPLAYED, WORTH_UNRATED, WORTH_RATED } Worth;

/* A game, and what its row has in another form. */
typedef struct {
    StoredGame game;
    Serial series; /* 0 for the first of one */
    Rules rules;
    Worth worth;
    int ply; /* -1 until it is over, and the next two NULL */
    GByteArray *events;
    char *moves; /* for people who query the store; the server never reads it */
    StoredTurn turn;
} GameRow;

extern const Table GAMES_TABLE;

/* It borrows from the game. */
GameRow game_row_make(const StoredGame *stored);
void game_row_clear(GameRow *row);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GameRow, game_row_clear)

/* False, with only the serial and the id left, for a row that makes no sense. A running game comes
 * without its events. */
bool game_row_read(const Cursor *cursor, const IdAllocator *allocator, StoredGame *stored);
/* For a list of finished games. It looks for no forbidden moves, since in many games of renju that
 * would hold up the loop. */
bool game_row_skim(const Cursor *cursor, const IdAllocator *allocator, StoredGame *stored);

#endif
