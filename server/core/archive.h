/* What the core stores, and the one interface through which it reaches a store. */
#ifndef INAROW_SERVER_CORE_ARCHIVE_H
#define INAROW_SERVER_CORE_ARCHIVE_H

#include "common/protocol/message.h"

/* Games are numbered from 1, in the order in which they were made. */
typedef int64_t Serial;

enum { ID_LENGTH = 8, DIGEST_SIZE = 16, ID_KEY_SIZE = 16 };

typedef struct {
    uint8_t bytes[DIGEST_SIZE];
} Digest;

typedef struct {
    char *name; /* a GRefString; NULL while the seat is empty */
    Level computer;
    int replaced_at;
    Opponent wanted_opponent; /* the opponent that this player asked for */
    Level fallback_level;     /* the level at which they would have the computer play */
    Digest digest;            /* of the seat's token; all zero if it never had one */
    Millis clock_ms;          /* as of the last move */
} Seat;

/* All about a game that outlives a crash. */
typedef struct {
    Serial serial;
    Serial series; /* the first game in a run of rematches */
    char id[ID_LENGTH + 1];
    bool invitation;
    bool withdrawn; /* an invitation that is to be forgotten */
    bool clock_started;
    Status status;
    Reason reason;
    Side winner;
    TimeControl control;
    char *room;     /* NULL for the public lobby */
    Millis started; /* since 1970, or MILLIS_NEVER */
    Millis ended;
    Seat seats[2];
    Board *board;
} StoredGame;

typedef struct {
    Serial game;
    int ply;
    Spot spot;
    Millis clock_ms; /* the mover's, afterwards */
} MoveFact;

/* What ids are made from. No serial past `reserved` has ever been in use. */
typedef struct {
    uint8_t key[ID_KEY_SIZE];
    Serial reserved;
} IdAllocator;

/* The changes of one pass. A finished game carries all of its moves itself. */
typedef struct {
    const StoredGame *const *games;
    size_t game_count;
    const MoveFact *moves;
    size_t move_count;
    const IdAllocator *allocator; /* NULL if it has not changed */
} Batch;

typedef enum { LOOKUP_FOUND, LOOKUP_MISSING, LOOKUP_FAILED } Lookup;

typedef struct {
    void *context;
    /* All or nothing. */
    bool (*save)(void *context, const Batch *batch);
    /* A finished game. The caller owns what it finds. */
    Lookup (*load)(void *context, Serial serial, StoredGame *stored);
    /* The newest stored rematch in a series. */
    Lookup (*latest)(void *context, Serial series, Serial *serial);
} Archive;

void stored_game_clear(StoredGame *stored);

#endif
