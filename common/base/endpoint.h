/* IP addresses and prefixes. An IPv4 address is kept in its IPv6-mapped form. */
#ifndef INAROW_COMMON_BASE_ENDPOINT_H
#define INAROW_COMMON_BASE_ENDPOINT_H

#include <glib.h>
#include <netinet/in.h>

#include "common/base/address.h"

typedef struct {
    struct in6_addr ip;
    uint16_t port;
} Endpoint;

typedef struct {
    struct in6_addr ip;
    int bits;
} Prefix;

typedef struct {
    char text[INET6_ADDRSTRLEN + sizeof "[]:65535"];
} EndpointText;

/* Anything that is not IP, such as a socket pair, reads as loopback. */
Endpoint endpoint_from(const struct sockaddr *address);
Address endpoint_address(const Endpoint *endpoint);
EndpointText endpoint_text(const Endpoint *endpoint);
bool endpoint_is_loopback(const Endpoint *endpoint);
/* As a listener on all addresses has. */
bool endpoint_is_everywhere(const Endpoint *endpoint);
/* What counts as one address: an IPv4 address, or an IPv6 /64. */
Prefix endpoint_network(const Endpoint *endpoint);

/* Clears the bits past the prefix's length. */
bool prefix_parse(const char *text, Prefix *prefix);
EndpointText prefix_text(const Prefix *prefix);
bool prefix_covers(const Prefix *prefix, const Endpoint *endpoint);
bool prefix_equal(const Prefix *a, const Prefix *b);
/* False for one that is all zeros, which stands for none. */
bool prefix_is_set(const Prefix *prefix);
/* Whether any in an array of Prefix does. */
bool prefixes_cover(const GArray *prefixes, const Endpoint *endpoint);

#endif
