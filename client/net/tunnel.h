/* The protocol's lines inside a WebSocket, for a server that is reached by its page's address. It
 * does no I/O: what is to be sent is appended to `out`. */
#ifndef INAROW_CLIENT_NET_TUNNEL_H
#define INAROW_CLIENT_NET_TUNNEL_H

#include <glib.h>

#include "common/protocol/framing.h"

typedef struct Tunnel Tunnel;

/* It begins by asking for the socket below the page's URL. */
Tunnel *tunnel_new(const char *page, GString *out, Framer *lines);
void tunnel_free(Tunnel *tunnel);

/* Takes bytes from the server. Returns why there is no going on, or NULL. */
const char *tunnel_feed(Tunnel *tunnel, const char *bytes, size_t length);
void tunnel_send(Tunnel *tunnel, const char *line);

#endif
