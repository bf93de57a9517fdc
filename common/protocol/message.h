/* What the server says, apart from how it is written. JSON and text are two renderings of it. */
#ifndef INAROW_COMMON_PROTOCOL_MESSAGE_H
#define INAROW_COMMON_PROTOCOL_MESSAGE_H

#include "common/base/address.h"
#include "common/protocol/vocabulary.h"
#include "common/rules/board.h"

enum {
    PROTOCOL_VERSION = 1,
    REQUEST_BYTES_MAX = 4096,
    NAME_LENGTH_MAX = 32,
    NAME_SIZE = NAME_LENGTH_MAX * 4 + 1,
    CHAT_MAX = 500,
    ROOM_MAX = 32,
    GAME_ID_SIZE = 33, /* room for any server's ids, which are opaque to clients */
    TOKEN_SIZE = 129,
    LIST_PAGE = 50,
};

/* A span or a moment, in milliseconds. */
typedef int64_t Millis;
#define MILLIS_NEVER INT64_MAX

typedef struct {
    int32_t base_ms; /* 0 for no clock */
    int32_t increment_ms;
} TimeControl;

typedef struct {
    bool seated;
    bool connected;
    Level computer;
    int replaced_at; /* the ply at which the computer took a person's seat, or -1 */
    char name[NAME_SIZE];
} Player;

typedef struct {
    Reason reason;
    Side winner;
    Line line;
} Result;

typedef struct {
    OfferKind kind;
    Side by;
} Offer;

#define NO_OFFER ((Offer){OFFER_NONE, SIDE_NONE})

typedef struct {
    char id[GAME_ID_SIZE];
    Status status;
    Rules rules;
    TimeControl control;
    int ply;
    Player players[2];
} Summary;

typedef struct {
    Summary game;
    Event event;
    Cell last;
    bool timed;
    bool clock_running;
    Millis clock_ms[2];
    Millis deadline_ms;
    Offer offer;
    Result result;
    uint8_t marks[CELLS_MAX];
} State;

typedef struct {
    Summary game;
    Result result;
    Millis started; /* since 1970 */
    Millis ended;   /* MILLIS_NEVER while running */
    Cell moves[CELLS_MAX];
} Record;

/* Where an invited friend connects. */
typedef struct {
    Address address;
    bool tls;
} InviteAddress;

typedef struct {
    char game[GAME_ID_SIZE];
    char room[ROOM_MAX + 1]; /* empty for the public lobby */
    Millis fill_ms;
    bool invitation;
    bool has_invite_address;
    InviteAddress invite_address;
} Waiting;

typedef struct {
    Summary *rows;
    int count;
    const char *room; /* NULL for the public lobby */
    const char *next;
} GameList;

typedef struct {
    const char *game;
    Side seat;
    const char *name;
    const char *text;
} Chat;

typedef struct {
    const char *type;
    const char *usage;
    const char *summary;
} HelpRow;

typedef struct {
    const HelpRow *rows;
    int count;
} Help;

/* The part of a message that differs from one reader to the next. */
typedef struct {
    const char *id; /* the request's, as JSON text, or NULL */
    Side you;
    const char *token; /* or NULL */
} Envelope;

typedef struct {
    MessageType type;
    const char *text; /* the sentence of an `error`, `bye` or `notice`; of `ok` in the text form */
    union {
        Waiting waiting;
        State state;
        Record record;
        GameList games;
        Chat chat;
        Help help;
        Spot hint;
        ErrorCode error;
        ByeReason bye;
    };
} Message;

/* Whether it is for the player in this seat to accept or decline. */
static inline bool offer_awaits(const Offer *offer, Side side)
{
    return side != SIDE_NONE && offer->by == side_other(side);
}

static inline Side summary_turn(const Summary *game)
{
    return game->status == STATUS_PLAYING ? side_at_ply(game->ply) : SIDE_NONE;
}

#endif
