/* The rooms' lists, and the queues in which games wait to be paired. Both exist only while they
 * hold a game. A room's name is in lower case, or NULL for the public lobby. */
#ifndef INAROW_SERVER_CORE_LOBBY_LOBBY_H
#define INAROW_SERVER_CORE_LOBBY_LOBBY_H

#include "common/protocol/bounds.h"
#include "server/base/stored_game.h"

typedef struct Lobby Lobby;

/* A game's place in a queue. */
typedef struct {
    struct Queue *queue; /* NULL unless it waits to be paired */
    Side wanted_seat;
    GList link; /* its data is the game */
} LobbyWait;

typedef struct {
    unsigned rooms; /* the public lobby among them */
    unsigned queues;
} LobbySize;

Lobby *lobby_new(void);
void lobby_free(Lobby *lobby);
LobbySize lobby_size(const Lobby *lobby);

/* Invitations are never listed. */
void lobby_list(Lobby *lobby, StoredGame *game);
void lobby_unlist(Lobby *lobby, const StoredGame *game);
/* Up to `max` of the room's games with a serial past `after`, oldest first. */
int lobby_page(const Lobby *lobby, const char *name, Serial after, bool only_waiting,
               StoredGame **games, int max);

void lobby_enqueue(Lobby *lobby, StoredGame *game, LobbyWait *wait, Side wanted_seat);
void lobby_dequeue(Lobby *lobby, LobbyWait *wait);
/* The longest-waiting game that has this seat to offer, or NULL. */
StoredGame *lobby_match(const Lobby *lobby, const char *room, const Rules *rules,
                        const TimeControl *control, Side wanted_seat);

/* A wish for a rated game or a correspondence game, in which no account meets itself. */
typedef struct {
    const char *room;
    const Rules *rules;
    const TimeControl *control;
    Side wanted_seat;
    Serial account;
    int rating; /* 0 unless it is rated */
    bool rated;
} Seek;

/* The wait of another account that has the seat to offer and is nearest in rating, or NULL.
 */
StoredGame *lobby_nearest(const Lobby *lobby, const Seek *seek, int *gap);

#endif
