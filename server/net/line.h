/* The line protocol as a transport: for players, with TLS or without, and for the operator. */
#ifndef INAROW_SERVER_NET_LINE_H
#define INAROW_SERVER_NET_LINE_H

#include "server/net/network.h"

typedef enum { LINE_PLAIN, LINE_PROXIED, LINE_TLS, LINE_CONTROL } LineKind;

void line_accept(Network *network, int fd, const Endpoint *remote, LineKind kind);

#endif
