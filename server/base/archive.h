/* The one interface through which the core reaches a store. A store answers each call once, through
 * `done`: before the call returns, or at any time between two passes. */
#ifndef INAROW_SERVER_BASE_ARCHIVE_H
#define INAROW_SERVER_BASE_ARCHIVE_H

#include "common/protocol/bounds.h"
#include "server/base/stored_game.h"
#include "server/base/stored_rows.h"

/* A row takes the place of the one with its key. */
typedef struct {
    RowKind kind;
    bool deleted;
    void *row;
} RowChange;

/* The changes of one pass. A finished game carries its whole log itself. */
typedef struct {
    const StoredGame *const *games;
    size_t game_count;
    const StoredEvent *events;
    size_t event_count;
    const RowChange *changes; /* in the order in which they were made */
    size_t change_count;
    const IdAllocator *allocator; /* NULL if it has not changed, like the next */
    const GArray *sanctions;      /* all that are in force */
} Batch;

/* What a store holds of a server that has stopped. */
typedef struct {
    IdAllocator allocator;
    GArray *games; /* the live ones, as StoredGame, oldest first */
    Rows rows;
    uint64_t peers_before; /* connections outlive a takeover, so no number may come again */
} Recovered;

typedef enum { LOOKUP_FOUND, LOOKUP_MISSING, LOOKUP_FAILED, LOOKUP_PENDING } Lookup;

typedef enum {
    QUERY_GAME,
    QUERY_LATEST, /* the newest stored rematch in the series that this game began */
    QUERY_ROOM,   /* from here on, a history */
    QUERY_PLAYER,
    QUERY_OWN,      /* a player's with the invitations */
    QUERY_FIXTURES, /* a tournament's */
    QUERY_GUEST, /* by serial: of so many finished games, those with a guest's name, and the last */
    QUERY_TOURNAMENT,      /* no games, but its own rows */
    QUERY_NEXT_TOURNAMENT, /* those of the one after that serial, without its fixtures */

} QueryKind;

/* A history is so many finished games, newest first, from just past the one with that serial and
 * this end. */
typedef struct {
    QueryKind kind;
    Serial serial;
    Serial owner; /* the account or the tournament */
    int limit;
    Millis ended;
    char text[NAME_SIZE]; /* the room, or the guest's name */
} GameQuery;

static inline bool query_has_text(QueryKind kind)
{
    return kind == QUERY_ROOM || kind == QUERY_GUEST;
}

typedef struct {
    Lookup outcome;  /* only a finished game is found */
    Serial serial;   /* of the game that was meant, even if it is live */
    StoredGame game; /* whoever is answered owns it, like the next */
    GArray *history; /* of StoredGame; a damaged one has no board */
    Rows rows;
} GameAnswer;

static inline void game_answer_clear(GameAnswer *answer)
{
    stored_game_clear(&answer->game);
    g_clear_pointer(&answer->history, g_array_unref);
    stored_rows_clear(&answer->rows);
}

typedef void SaveDone(void *argument, bool saved);
typedef void LoadDone(void *argument, const GameAnswer *answer);

typedef struct {
    void *context;
    /* All or nothing, and one at a time. The batch is valid only during the call. */
    void (*save)(void *context, const Batch *batch, SaveDone *done, void *argument);
    void (*load)(void *context, GameQuery query, LoadDone *done, void *argument);
} Archive;

static inline void recovered_clear(Recovered *recovered)
{
    g_clear_pointer(&recovered->games, g_array_unref);
    stored_rows_clear(&recovered->rows);
}

#endif
