/* Connections from a proxy. Once its header has come, one is a line connection from that client. */
#ifndef INAROW_SERVER_NET_PROXY_H
#define INAROW_SERVER_NET_PROXY_H

#include "server/net/network.h"

void proxy_accept(Network *network, int fd, const Endpoint *remote);
/* Closes those whose header is still to come. */
void proxy_cut_off(Network *network);

#endif
