/* What outlives a crash. */
#ifndef INAROW_SERVER_CORE_BASE_STORED_H
#define INAROW_SERVER_CORE_BASE_STORED_H

#include "common/base/endpoint.h"
#include "common/base/millis.h"
#include "common/protocol/vocabulary.h"
#include "common/rules/game_log.h"

/* Games are numbered from 1, in the order in which they were made. */
typedef int64_t Serial;

enum { ID_LENGTH = 8, DIGEST_SIZE = 16, ID_KEY_SIZE = 16 };

typedef struct {
    uint8_t bytes[DIGEST_SIZE];
} Digest;

/* All that belongs to a player, and goes with them to whichever colour they have. */
typedef struct {
    char *name; /* a GRefString; NULL while the seat is empty */
    Level computer;
    int replaced_at;
    Opponent wanted_opponent; /* the opponent that this player asked for */
    Level fallback_level;     /* the level at which they would have the computer play */
    Digest digest;            /* of the seat's token; all zero if it never had one */
    Digest nonce;             /* of the request that took it; all zero without one */
    Millis clock_ms;          /* as of the last move */
} Seat;

typedef struct {
    Serial serial;
    Serial series; /* the first game in a run of rematches */
    char id[ID_LENGTH + 1];
    bool invitation;
    bool withdrawn; /* an invitation that is to be forgotten */
    bool clock_started;
    bool unsaved; /* the journal holds it */
    Status status;
    Reason reason;
    Side winner;
    TimeControl control;
    char *room;     /* NULL for the public lobby */
    Millis started; /* since 1970, or MILLIS_NEVER */
    Millis ended;
    Seat seats[2];
    GameLog log;
    Board *board; /* as the log leaves it */
} StoredGame;

/* An event of a running game. Storing it twice changes nothing. */
typedef struct {
    Serial game;
    int number; /* its place in the game's log */
    int ply;    /* before it */
    Spot spot;  /* in place of the event's value */
    GameEvent event;
} StoredEvent;

/* What ids are made from. No serial past `reserved` has ever been in use. */
typedef struct {
    uint8_t key[ID_KEY_SIZE];
    Serial reserved;
} IdAllocator;

typedef enum { SANCTION_BAN, SANCTION_SILENCE } SanctionKind;

typedef struct {
    SanctionKind kind;
    Prefix target;
    Millis until; /* since 1970, or MILLIS_NEVER */
} Sanction;

extern const char *const SANCTION_WORDS[];

void stored_game_clear(StoredGame *stored);
/* To what its log says. */
void stored_game_set_clocks(StoredGame *stored);
/* The two bytes that stand for an event's value: a stone's row and column, or else its halves. */
Spot stored_event_spot(const GameEvent *event, const Rules *rules);
int16_t stored_event_value(const StoredEvent *stored, const Rules *rules);
/* In constant time. */
bool digest_equal(const Digest *a, const Digest *b);
bool digest_is_set(const Digest *digest);
/* For sorting serials, or structs that begin with one. */
int serial_compare(const void *a, const void *b);

#endif
