/* What of a game outlives a crash. */
#ifndef INAROW_SERVER_BASE_STORED_GAME_H
#define INAROW_SERVER_BASE_STORED_GAME_H

#include "common/base/endpoint.h"
#include "common/base/millis.h"
#include "common/protocol/bounds.h"
#include "common/protocol/vocabulary.h"
#include "common/rules/game_log.h"
#include "server/base/digest.h"

/* Games, accounts and tournaments are numbered from 1, in the order in which they were made. */
typedef int64_t Serial;

enum { ID_LENGTH = GAME_ID_LENGTH, ID_KEY_SIZE = 16 };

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
    Serial account;           /* 0 for a guest. In an empty seat, the one that is challenged */
    int16_t rating;           /* as a rated game began, like the next; otherwise 0 */
    bool provisional;
    bool helped; /* the computer has played the opening for this program */
    int16_t rating_change;

} Seat;

/* What a correspondence game stores besides, until it ends. */
typedef struct {
    Millis began; /* this turn or wait, by the time for which the server has run */
    char *chat;   /* its last lines as JSON, or NULL */
    OfferKind offer;
    Side offer_by;
    Side wanted_seat;   /* of a wait in the lobby */
    Prefix networks[2]; /* where each seat was taken, unless that is trusted */
} StoredTurn;

#define NO_TURN ((StoredTurn){.offer = OFFER_NONE, .offer_by = SIDE_NONE, .wanted_seat = SIDE_NONE})

typedef struct {
    Serial serial;
    Serial series;     /* the first game in a run of rematches */
    Serial tournament; /* or 0 */
    char id[ID_LENGTH + 1];
    bool invitation;
    bool rated;
    bool changed_ratings;
    bool withdrawn; /* an invitation that is called off, or a deleted game: its row is to go */
    bool clock_started;
    bool unsaved;   /* the journal holds it */
    int16_t puzzle; /* its number, or 0. A puzzle is never stored or listed */
    Status status;
    Reason reason;
    Forfeit forfeit;
    Side winner;
    Prefix network; /* where an invitation was made, unless that is trusted; only while it waits */
    TimeControl control;
    uint32_t packed_size;
    uint8_t *packed_log; /* while the game is folded; `log` then has only its count */
    char *room;          /* NULL for the public lobby */
    Millis started;      /* since 1970, or MILLIS_NEVER */
    Millis ended;
    Seat seats[2];
    GameLog log;
    Board *board;     /* as the log leaves it; folded while a correspondence game sleeps */
    StoredTurn *turn; /* or NULL */
} StoredGame;

/* An event of a running game. Storing it twice changes nothing. */
typedef struct {
    Serial game;
    int number; /* its place in the game's log */
    GameEvent event;
} StoredEvent;

/* What ids are made from. No serial past `reserved` has ever been in use. */
typedef struct {
    uint8_t key[ID_KEY_SIZE];
    Serial reserved;
} IdAllocator;

void stored_game_clear(StoredGame *stored);

/* Makes the board from the log. False if the rules do not allow the log, or it ends the game. */
bool stored_game_replay(StoredGame *stored);

/* To what its log says. */
void stored_game_set_clocks(StoredGame *stored);
/* The seat whose token has the digest, or SIDE_NONE. */
Side stored_game_seat_of(const StoredGame *game, const Digest *digest);
/* For sorting serials, or structs that begin with one. */
int serial_compare(const void *a, const void *b);

#endif
