/* The messages of the lobby: `waiting`, `games` and `your_turn`. */
#ifndef INAROW_COMMON_PROTOCOL_MESSAGES_LOBBY_H
#define INAROW_COMMON_PROTOCOL_MESSAGES_LOBBY_H

#include "common/base/address.h"
#include "common/protocol/messages/game.h"

/* Where an invited friend connects. */
typedef struct {
    Address address;
    bool tls;
} InviteAddress;

typedef struct {
    char game[GAME_ID_SIZE];
    char room[ROOM_MAX + 1]; /* empty for the public lobby */
    Millis fill_ms;
    int32_t turn_ms;    /* of a correspondence game, or 0 */
    Millis deadline_ms; /* until such a wait lapses */
    bool invitation;
    bool rated;
    char to[ACCOUNT_NAME_SIZE]; /* the account that is challenged, or empty */

    bool has_invite_address;
    InviteAddress invite_address;
    char url[LINK_SIZE];      /* of an invitation, for a browser; or empty, like the next two */
    char watch[GAME_ID_SIZE]; /* an id that leads to the game, and to no seat */
    char watch_url[LINK_SIZE];
} Waiting;

typedef struct {
    Result result;
    Millis ended;
} Ending;

/* How one of the reader's own games stands. */
typedef struct {
    Side you;
    bool your_turn;
    bool waits;         /* for an opponent */
    Millis deadline_ms; /* of the turn or the wait, or MILLIS_NEVER */
    const char *token;  /* the one by which it was asked for, or NULL */
} OwnSeat;

typedef struct {
    char game[GAME_ID_SIZE];
    Millis deadline_ms;
} YourTurn;

typedef struct {
    Summary *rows;
    int count;
    const char *room;  /* NULL for the public lobby */
    const char *owner; /* of a history, as it is typed, such as " of ada"; or NULL */
    const char *next;
    Ending *endings;     /* one for each row in a history; otherwise NULL */
    OwnSeat *seats;      /* one for each row of `mine`; otherwise NULL */
    bool watch_only;     /* the one game that `peek` has found by its watchers' id */
    int unreadable;      /* the damaged games that this page of a history leaves out */
    Millis pruned_until; /* on a history's last page, the end of the newest game that the server has
                            deleted; or 0 */
} GameList;

void waiting_encode(GString *out, const Waiting *waiting);
bool waiting_decode(const Decoder *decoder, Waiting *waiting);
/* By urgency: games in which the player is to move, then the other running ones, then waits. */
int own_seat_compare(const OwnSeat *first, const OwnSeat *second);

void your_turn_encode(GString *out, const YourTurn *turn);
bool your_turn_decode(const Decoder *decoder, YourTurn *turn);
void games_encode(GString *out, const GameList *list);
/* Leaves out the rows that it cannot read, such as those of an unknown variant. */
bool games_decode(const Decoder *decoder, GameList *list);

#endif
