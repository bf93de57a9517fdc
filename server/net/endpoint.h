/* IP addresses and prefixes. An IPv4 address is kept in its IPv6-mapped form. */
#ifndef INAROW_SERVER_NET_ENDPOINT_H
#define INAROW_SERVER_NET_ENDPOINT_H

#include <netinet/in.h>

#include "server/core/hub.h"

typedef struct {
    struct in6_addr ip;
    uint16_t port;
} Endpoint;

typedef struct {
    struct in6_addr ip;
    int bits;
} Prefix;

/* Anything that is not IP, such as a socket pair, reads as loopback. */
Endpoint endpoint_from(const struct sockaddr *address);
Endpoint endpoint_local(int fd);
Address endpoint_address(const Endpoint *endpoint);
/* One key for an IPv4 address, or for an IPv6 /64. */
OriginKey endpoint_origin(const Endpoint *endpoint);

bool prefix_parse(const char *text, Prefix *prefix);
bool prefix_covers(const Prefix *prefix, const Endpoint *endpoint);

#endif
