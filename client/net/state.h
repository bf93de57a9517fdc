/* What the parts of a session share. */
#ifndef INAROW_CLIENT_NET_STATE_H
#define INAROW_CLIENT_NET_STATE_H

#include <sys/types.h>

#include "client/base/model.h"
#include "client/base/seats.h"
#include "client/net/event.h"
#include "client/net/link.h"

typedef enum {
    CONTACT_DOWN,
    CONTACT_GREETING,  /* connecting, or waiting for the welcome */
    CONTACT_REJOINING, /* waiting to be back in the game */
    CONTACT_UP,
} Contact;

typedef enum {
    TRAIT_IN_GAME = 1 << 0, /* it makes sense only in the present game */
    TRAIT_ONCE = 1 << 1,    /* it is not safe to send again */
    TRAIT_ENTERS = 1 << 2,  /* its reply takes the player into another game */
    TRAIT_LEAVES = 1 << 3,
    TRAIT_REJOINS = 1 << 4,
    TRAIT_MOVES = 1 << 5,
    TRAIT_WATCHES = 1 << 6, /* a `watch`, or a `peek` to see whether its game is yet to start */
    TRAIT_SLOW = 1 << 7,    /* the time that it takes says nothing of the network */
    TRAIT_LOGS_IN = 1 << 8,
    TRAIT_LOGS_OUT = 1 << 9,
    TRAIT_FOLLOWS = 1 << 10, /* a tournament */
    TRAIT_WITHDRAWS = 1 << 11,
    TRAIT_REVIEWS = 1 << 12,
    TRAIT_LISTS_OWN = 1 << 13,  /* its reply is the session's own list of correspondence games */
    TRAIT_BACKGROUND = 1 << 14, /* no one waits for it; there is at most one */
    TRAIT_ANY = 1 << 15,        /* every request has it */
} Trait;

typedef struct {
    int64_t id;
    char *line;
    unsigned traits;
    Link *link;
    bool sent; /* on this connection */
    Millis sent_at;
    Millis first_sent_at;
    Millis not_before;
} Pending;

typedef struct {
    State state;
    Side own;
} Finished;

struct Session {
    Model model;
    Link *link;
    Link *second; /* under --local, the other seat's */
    Side second_side;
    struct {
        char game[GAME_ID_SIZE];
        int progress;
        ActionSet actions;
    } last_states[2]; /* one for each link */
    pid_t local_server;
    Decoded received;
    char *sentence;
    GQueue told;     /* happenings with a sentence, which they own, that are yet to be given out */
    GQueue finished; /* see session_take_finished() */
    GError *failure;

    GQueue pending;
    int64_t last_id;
    char token[TOKEN_SIZE];
    char key[TOKEN_SIZE]; /* these three are empty without one */
    char entry_token[TOKEN_SIZE];
    char followed[GAME_ID_SIZE];
    cJSON *last_play; /* to take up a wait again, which ends with its connection */
    Seats seats;
    GArray *own_games;    /* of OwnGame, like the next */
    GArray *listed;       /* what `mine` has given so far, of every kind */
    GHashTable *unlisted; /* the kept seats that it has not given; NULL before the first refresh */
    GPtrArray *unasked;   /* the tokens that are yet to be sent */
    char opened_token[TOKEN_SIZE];       /* of the last of those that was asked for */
    char awaited_game[GAME_ID_SIZE + 1]; /* the one to watch */
    bool told_of_wait;
    Millis lag;

    Contact contact;
    bool ever_greeted;
    bool pinged;
    Millis due; /* when to try again, to ping, or to give up on an answer */
    Millis greeted_at;
    Millis lost_at;
    Millis back_off;
    ByeReason last_bye;
    char *farewell; /* why the server has ended this connection, if it said */
};

/* Queues a sentence for the player. */
void session_tell(Session *session, SessionEventKind kind, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* Ends the view's wait, as if its time had come. */
void session_wake(Session *session);

/* The oldest of them. There must be one. */
SessionEvent session_take_told(Session *session);

#endif
