/* Listening sockets: bound early, while the server may still be root, and served later. */
#ifndef INAROW_SERVER_NET_LISTENER_H
#define INAROW_SERVER_NET_LISTENER_H

#include "server/net/network.h"

typedef enum {
    SERVICE_PLAIN,
    SERVICE_TLS,
    SERVICE_METRICS,
    SERVICE_PROXY,
    SERVICE_HTTP,
    SERVICE_HTTPS,
    SERVICE_NODE,
    SERVICE_CONTROL
} Service;

/* As in the log, and in systemd's FileDescriptorName. */
extern const char *const SERVICE_WORDS[];

typedef void ListenerAccept(void *context, Service service, int fd, const Endpoint *remote);

typedef struct {
    int fd;
    Service service;
    bool inherited;
    Network *network;
    ListenerAccept *accept;
    void *context;
    struct event *readable;
    struct event *rest;
} Listener;

/* An array of Listener pointers that owns them. */
GPtrArray *listeners_new(void);
/* Takes over a socket that is listening already. */
void listeners_adopt(GPtrArray *listeners, int fd, Service service);
/* Binds these addresses, unless the service has a socket already. */
bool listeners_bind(GPtrArray *listeners, const GPtrArray *addresses, Service service,
                    GError **error);
/* The loopback addresses that this machine has. */
bool listeners_bind_default(GPtrArray *listeners, GError **error);
bool listeners_serve(const GPtrArray *listeners, Service service);

void listener_start(Listener *listener, Network *network, ListenerAccept *accept, void *context);
void listener_announce(const Listener *listener);

#endif
