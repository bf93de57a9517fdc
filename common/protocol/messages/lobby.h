/* The messages of the lobby: `waiting` and `games`. */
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
    bool invitation;
    bool rated;
    char to[ACCOUNT_NAME_SIZE]; /* the account that is challenged, or empty */

    bool has_invite_address;
    InviteAddress invite_address;
    char url[LINK_SIZE]; /* of an invitation, for a browser; or empty */
} Waiting;

typedef struct {
    Result result;
    Millis ended;
} Ending;

typedef struct {
    Summary *rows;
    int count;
    const char *room;  /* NULL for the public lobby */
    const char *owner; /* of a history, as it is typed, such as " of ada"; or NULL */
    const char *next;
    Ending *endings; /* one for each row in a history; otherwise NULL */
} GameList;

void waiting_encode(GString *out, const Waiting *waiting);
bool waiting_decode(const Decoder *decoder, Waiting *waiting);
void games_encode(GString *out, const GameList *list);
/* Leaves out the rows that it cannot read, such as those of an unknown variant. */
bool games_decode(const Decoder *decoder, GameList *list);

#endif
