/* The tokens of unfinished games, as files under XDG_STATE_HOME, by server and game. A client
 * holds a lock on the file of the game that it is in. */
#ifndef INAROW_CLIENT_BASE_SEATS_H
#define INAROW_CLIENT_BASE_SEATS_H

#include "common/protocol/message.h"

typedef struct {
    char *directory; /* NULL where nothing is to be kept */
    char *path;      /* of the file that is held, or NULL */
    int fd;
} Seats;

void seats_open(Seats *seats, const Address *server);
/* Leaves the file for --resume. */
void seats_close(Seats *seats);

bool seats_keep(Seats *seats, const char *game, const char *token, GError **error);
void seats_let_go(Seats *seats);
/* Deletes the file that is held. */
void seats_forget(Seats *seats);

/* Whether there is a game that no other client is in. */
bool seats_any_free(const Seats *seats);
/* Holds the newest such game or, failing that, the newest of all. */
bool seats_take_newest(Seats *seats, char token[TOKEN_SIZE]);

#endif
