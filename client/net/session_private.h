/* What the files that make up a session share. */
#ifndef INAROW_CLIENT_NET_SESSION_PRIVATE_H
#define INAROW_CLIENT_NET_SESSION_PRIVATE_H

#include "client/net/link.h"
#include "client/net/session.h"
#include "client/seats.h"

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
} Trait;

typedef struct {
    int64_t id;
    char *line;
    unsigned traits;
    Link *link;
    bool sent;
} Pending;

struct Session {
    Model model;
    Link *link;
    Link *second; /* under --local, the other seat's */
    Side second_side;
    pid_t local_server;
    Decoded received;
    char *sentence;
    GQueue told; /* happenings with a sentence, which they own, that are yet to be given out */
    GError *failure;

    GQueue pending;
    int64_t last_id;
    char token[TOKEN_SIZE];
    cJSON *last_play; /* to take up a wait again, which ends with its connection */
    Seats seats;

    Contact contact;
    bool ever_greeted;
    bool pinged;
    Millis due; /* when to try again, to ping, or to give up on an answer */
    Millis lost_at;
    Millis back_off;
    ByeReason last_bye;
    char *farewell; /* why the server has ended this connection, if it said */
};

/* session.c */
void session_tell(Session *session, SessionEventKind kind, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void session_quit_game(Session *session);

/* requests.c */
/* Takes over the fields, which may be NULL. */
void requests_add(Session *session, Link *link, const char *type, cJSON *fields, unsigned traits);
void requests_greet(Link *link, const char *name);
void requests_flush(Session *session);
bool requests_any(const Session *session, unsigned traits);
/* Queues, ahead of all else, what brings the player back into the game. False if nothing does. */
bool requests_rejoin(Session *session);
/* Removes the request with this id, and returns its traits. */
unsigned requests_settle(Session *session, int64_t id);
/* Drops those with any of the traits or, with none, all. */
void requests_drop(Session *session, unsigned traits);
/* After a lost connection. False if one that is not safe to send again went unanswered. */
bool requests_rewind(Session *session);

/* contact.c */
/* Whether a lost connection would be sought again unasked. */
bool contact_will_return(const Session *session);
void contact_connect(Session *session);
void contact_on_welcome(Session *session);
void contact_on_message(Session *session);
void contact_set_up(Session *session);
/* Deals with a broken link and with what is due. Returns when to look again. */
Millis contact_tend(Session *session);

/* hot_seat.c */
/* Whether the player is to see the message that has just come over this link. */
bool hot_seat_admits(Session *session, const Link *link);

#endif
