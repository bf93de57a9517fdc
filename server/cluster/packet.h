/* What a relay and the owner of the games say to each other. A packet is its length, its kind, a
 * session and one more value, as big-endian numbers of 4 bytes, and then its body. A kind that is
 * not known is skipped. */
#ifndef INAROW_SERVER_CLUSTER_PACKET_H
#define INAROW_SERVER_CLUSTER_PACKET_H

#include "server/base/ports.h"

typedef enum {
    PACKET_HELLO,     /* from a relay, like the next four: its name and its address, on two lines */
    PACKET_OPEN,      /* a Caller as a line of JSON */
    PACKET_INPUT,     /* the number is a PeerInputKind, and the body its text */
    PACKET_CONGESTED, /* the number says whether */
    PACKET_HANG_UP,
    PACKET_BEAT,   /* either way. The owner's number says whether it is paused */
    PACKET_OUTPUT, /* from the owner: the number of inputs answered; the session if it has changed,
                      NUL, the lines */
    PACKET_LAST,   /* the same, and the connection is to be closed */
    PACKET_BANS,   /* from the owner: all the banned addresses */
    PACKET_WORK,   /* from a relay: what addresses have cost it since the last */
} PacketKind;

typedef struct {
    PacketKind kind;
    uint32_t session;
    uint32_t number;
    const char *body;
    size_t size;
} Packet;

enum { PACKET_HEAD_SIZE = 16, CALLER_SECRET_SIZE = 33 };

/* After an output of more, the owner takes none of that connection's requests until the relay has
 * said whether it is congested. */
enum { PACKET_LARGE = 16 * 1024 };

void packet_put(GString *out, const Packet *packet);
/* Moves `at` past it. False if no whole one is there. */
bool packet_next(const GString *in, size_t *at, Packet *packet);

/* What only the server that has a connection knows of it. */
typedef struct {
    Arrival arrival;
    Endpoint endpoint;
    bool secure;
    bool invites[2]; /* by Form, whether `invite` is for it */
    InviteAddress invite;
    char *page_url;
    char secret[CALLER_SECRET_SIZE];
    uint32_t answered; /* its inputs before those that follow */
    uint32_t repeats;  /* so many of those have been sent before */
} Caller;

/* The ports tell of its address, and where it finds the server. */
void caller_encode(GString *out, const PeerPorts *ports, const Caller *caller);
/* It owns its URL. */
Caller caller_decode(const Packet *packet);

#endif
