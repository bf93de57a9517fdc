/* What is stored besides games: accounts, ratings, tournaments and sanctions. */
#ifndef INAROW_SERVER_BASE_STORED_ROWS_H
#define INAROW_SERVER_BASE_STORED_ROWS_H

#include "common/tournament/fixture.h"
#include "server/base/glicko.h"
#include "server/base/stored_game.h"

enum { PASSWORD_HASH_SIZE = 128 };

extern const char *const SANCTION_WORDS[], *const PRESENCE_WORDS[], *const OUTCOME_WORDS[];

typedef enum { SANCTION_BAN, SANCTION_SILENCE } SanctionKind;

typedef struct {
    SanctionKind kind;
    Prefix target;
    Serial account; /* in place of the target, unless it is 0 */

    Millis until; /* since 1970, or MILLIS_NEVER */
} Sanction;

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

enum { REPORTED_CHAT_SIZE = 16384 };

/* A player's report to the operator, of a game or a name. */
typedef struct {
    Serial serial;
    Millis made;
    char reporter[NAME_SIZE];
    Prefix network;
    char game[ID_LENGTH + 1]; /* one of these two may be empty */
    char name[NAME_SIZE];
    char reason[REPORT_TEXT_MAX * 4 + 1];
    char chat[REPORTED_CHAT_SIZE]; /* lines of text */
} StoredReport;

/* The time for which the server has run. It is kept up only while there are correspondence games.
 */
typedef struct {
    int row; /* always 0 */
    Millis served;
} StoredUptime;

/* All but the games is kept as plain rows, each kind with its struct. */
typedef enum {
    ROW_SANCTION,
    ROW_ACCOUNT,
    ROW_KEY,
    ROW_RATING,
    ROW_UPTIME,
    ROW_REPORT,
    ROW_TOURNAMENT,
    ROW_ENTRANT,
    ROW_FIXTURE,
    ROW_KINDS
} RowKind;

typedef struct {
    GArray *of[ROW_KINDS];
} Rows;

extern const size_t ROW_SIZES[ROW_KINDS];

Rows stored_rows_new(void);

void stored_rows_clear(Rows *rows);

#endif
