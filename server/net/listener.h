/* Listening sockets: bound early, while the server may still be root, and served later. */
#ifndef INAROW_SERVER_NET_LISTENER_H
#define INAROW_SERVER_NET_LISTENER_H

#include <event2/listener.h>

#include "server/config/settings.h"
#include "server/net/connection.h"

typedef enum { SERVICE_PLAIN, SERVICE_TLS, SERVICE_METRICS } Service;

typedef struct {
    int fd;
    Service service;
    Network *network;
    struct evconnlistener *accepting; /* it owns the descriptor from then on */
    struct event *rest;
} Listener;

/* An array of Listener pointers that owns them. */
GPtrArray *listeners_new(void);
/* Takes over a socket that is listening already. */
void listeners_adopt(GPtrArray *listeners, int fd, Service service);
/* Binds the addresses of each service that has no adopted socket. */
bool listeners_bind(GPtrArray *listeners, const Settings *settings, GError **error);
bool listeners_serve(const GPtrArray *listeners, Service service);

void listener_start(Listener *listener, Network *network);
void listener_announce(const Listener *listener);
/* Stops a listener that has run out of descriptors from spinning, for a moment. */
void listener_rest(Listener *listener);

#endif
