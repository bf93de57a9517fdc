/* Carries bytes over a socket, with TLS or without, for any transport. A connection that is keeping
 * up holds no buffer, and costs one read and one write in a pass. */
#ifndef INAROW_SERVER_NET_CONNECTION_H
#define INAROW_SERVER_NET_CONNECTION_H

#include <event2/event_struct.h>

#include "server/net/network.h"

/* A whole TLS record, so that none stays hidden from the event loop. */
enum { CONNECTION_CHUNK = 16 * 1024 };

typedef struct Connection Connection;

/* These are called from the event loop only, never from inside a function below. */
typedef struct {
    void (*readable)(Connection *connection);
    /* Some of what was unsent has gone. */
    void (*sent)(Connection *connection);
    /* Nothing more can be sent. The transport must still close it. */
    void (*broken)(Connection *connection);
    /* After connection_close() has returned false: that output has gone, or never will. */
    void (*flushed)(Connection *connection);
} Transport;

typedef enum {
    CONNECTION_OPEN,
    CONNECTION_BROKEN,
    CONNECTION_FLUSHING,
    CONNECTION_DRAINING, /* closing on unread input would reset it, and lose the peer its answers */
} ConnectionPhase;

/* It stands first in its transport's struct, which is freed with it. */
struct Connection {
    struct event readable;
    Network *network;
    const Transport *transport;
    Tls *tls;
    struct evbuffer *unsent; /* these four exist only while they are needed */
    struct event *writable;
    struct event *timer;
    GList *closing_link;
    Endpoint remote;
    int fd;
    ConnectionPhase phase;
    uint8_t drained_chunks;
    bool input_ended;
    bool timed_out;
};

void connection_open(Connection *self, Network *network, const Transport *transport, int fd,
                     const Endpoint *remote);
/* True if the transport hears no more of it. Otherwise `flushed` follows. */
bool connection_close(Connection *self);
/* Ends all that are still closing, and tells no transport. */
void connection_cut_off_closing(Network *network);

/* One step of the TLS handshake. True once it is complete. */
bool connection_shake_hands(Connection *self);
/* Into CONNECTION_CHUNK bytes. Returns their number; `input_ended` tells of the end. */
size_t connection_read(Connection *self, char *bytes);
void connection_write(Connection *self, const char *bytes, size_t length);
size_t connection_unsent(const Connection *self);
void connection_set_reading(Connection *self, bool reading);
/* It breaks after so long; with 0, never. */
void connection_set_timeout(Connection *self, int seconds);
void connection_break(Connection *self);

#endif
