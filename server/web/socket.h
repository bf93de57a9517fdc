/* A web connection once it is a WebSocket: frames to lines and back, and the pings. */
#ifndef INAROW_SERVER_WEB_SOCKET_H
#define INAROW_SERVER_WEB_SOCKET_H

#include "common/protocol/framing.h"
#include "server/net/peer_link.h"
#include "server/web/websocket.h"

/* Proxies drop a socket that is silent for a minute, and a hidden page's timers sleep. */
enum { PING_EVERY_SECONDS = 25 };

typedef struct {
    GQueue all;       /* the longest without a ping first */
    guint pings_owed; /* in parts of PING_EVERY_SECONDS */
    GString *scratch;
} Sockets;

typedef struct {
    PeerLink link;
    Sockets *sockets;
    GList in_sockets;
    WebSocketReader frames;
    Framer lines; /* the requests for the core */
} Socket;

void socket_begin(Socket *self);
void socket_feed(Socket *self, const char *bytes, size_t length);
/* Each line is one message. */
void socket_deliver(Socket *self, const char *lines, size_t length);
void socket_end(Socket *self);
/* Once a second. It pings some, so that no pass has to ping them all. */
void sockets_ping(Sockets *sockets);

#endif
