/* What outlives a crash. */
#ifndef INAROW_SERVER_BASE_STORED_H
#define INAROW_SERVER_BASE_STORED_H

#include "common/base/endpoint.h"
#include "common/base/millis.h"
#include "common/protocol/bounds.h"
#include "common/protocol/vocabulary.h"
#include "common/rules/game_log.h"
#include "server/base/glicko.h"

/* Games, accounts and tournaments are numbered from 1, in the order in which they were made. */
typedef int64_t Serial;

enum { ID_LENGTH = GAME_ID_LENGTH, DIGEST_SIZE = 16, ID_KEY_SIZE = 16 };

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
    Serial account;           /* 0 for a guest. In an empty seat, the one that is challenged */
    int16_t rating;           /* as a rated game began, like the next; otherwise 0 */
    bool provisional;
    int16_t rating_change;

} Seat;

typedef struct {
    Serial serial;
    Serial series;     /* the first game in a run of rematches */
    Serial tournament; /* or 0 */
    char id[ID_LENGTH + 1];
    bool invitation;
    bool rated;
    bool changed_ratings;
    bool withdrawn; /* an invitation that is to be forgotten */
    bool clock_started;
    bool unsaved; /* the journal holds it */
    Status status;
    Reason reason;
    Forfeit forfeit;
    Side winner;
    Prefix network; /* where an invitation was made, unless that is trusted; only while it waits */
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
    Serial account; /* in place of the target, unless it is 0 */

    Millis until; /* since 1970, or MILLIS_NEVER */
} Sanction;

enum { PASSWORD_HASH_SIZE = 128 };

typedef struct {
    Serial serial;
    char name[ACCOUNT_NAME_SIZE];
    char password_hash[PASSWORD_HASH_SIZE];
    bool bot;
    Millis registered;
} StoredAccount;

typedef struct {
    Digest digest;
    Serial account;
    Millis used; /* to the day */
} StoredKey;

typedef struct {
    Serial account;
    Rules rules;
    Glicko glicko; /* as of its last game */
    Millis played;
    int wins;
    int draws;
    int losses;
    uint8_t trail[TRAIL_MAX][2]; /* past ratings, high byte first; see ratings.c */
} StoredRating;

typedef struct {
    Serial serial;
    System system;
    Stage stage;
    char title[TITLE_SIZE];
    Rules rules;
    TimeControl control;
    bool rated;
    bool listed;
    bool accounts_only;
    int games; /* a pairing */
    int round;
    int rounds;
    int rounds_asked; /* or 0 */
    int length_ms;    /* of an arena */
    int break_ms;
    Millis opened; /* since 1970, like the next two, which may be MILLIS_NEVER */
    Millis starts;
    Millis ended;
    Digest digest;  /* of the organiser's token */
    Prefix network; /* where it was opened, unless that is trusted; only until it ends */
    char setups[REQUEST_BYTES_MAX]; /* as JSON, or empty */
} StoredTournament;

/* One who is out can come back, unless they were removed. */
typedef enum { PRESENCE_IN, PRESENCE_OUT, PRESENCE_REMOVED } Presence;

typedef struct {
    Serial tournament;
    int number; /* from 0, without gaps; from -1 down for those removed before the start */
    char name[NAME_SIZE];
    Serial account;
    Digest digest;
    Presence presence;
    int arrival;    /* it rises with the order of entry */
    int missed;     /* games in a row */
    int stalled_ms; /* for which it has kept opponents waiting in vain; see attendance.c */
    bool renamed;   /* and has yet to be told */
    double points;  /* these two are set when the tournament ends, and then never change */
    double tiebreak;
    Prefix network; /* where it entered, unless that is trusted or the tournament has ended */
} StoredEntrant;

/* The first two are equal to their Side. A void game counts for nothing. */
typedef enum {
    OUTCOME_X,
    OUTCOME_O,
    OUTCOME_DRAW,
    OUTCOME_BOTH_LOSE,
    OUTCOME_VOID,
    OUTCOME_NONE
} Outcome;

enum { BYE = -1 };

/* One game of a tournament. Its result is kept here, so that pruning the game leaves the standings
 * whole. */
typedef struct {
    Serial tournament;
    int number; /* from 0, without gaps */
    int slot;   /* its pairing's number times the games a pairing, plus its place in the pairing */
    int round;
    int entrants[2]; /* by the seat that they begin in; o may be BYE */
    Serial game;     /* 0 until it starts, and for good if it is forfeited */
    Outcome outcome;
    bool no_show; /* it started, and was lost by one who never moved */
} StoredFixture;

/* All but the games is kept as plain rows, each kind with its struct. */
typedef enum {
    ROW_SANCTION,
    ROW_ACCOUNT,
    ROW_KEY,
    ROW_RATING,
    ROW_TOURNAMENT,
    ROW_ENTRANT,
    ROW_FIXTURE,
    ROW_KINDS
} RowKind;

typedef struct {
    GArray *of[ROW_KINDS];
} Rows;

extern const size_t ROW_SIZES[ROW_KINDS];
extern const char *const SANCTION_WORDS[], *const PRESENCE_WORDS[], *const OUTCOME_WORDS[];

Rows stored_rows_new(void);
void stored_rows_clear(Rows *rows);

void stored_game_clear(StoredGame *stored);
/* To what its log says. */
void stored_game_set_clocks(StoredGame *stored);
/* In constant time. */
bool digest_equal(const Digest *a, const Digest *b);
/* The seat whose token has the digest, or SIDE_NONE. */
Side stored_game_seat_of(const StoredGame *game, const Digest *digest);
bool digest_is_set(const Digest *digest);
/* For a table with digests as its keys. */
guint digest_hash(gconstpointer digest);
gboolean digest_same(gconstpointer a, gconstpointer b);
/* For sorting serials, or structs that begin with one. */
int serial_compare(const void *a, const void *b);

#endif
