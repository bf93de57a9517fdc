#include "common/base/endpoint.h"

#include <arpa/inet.h>
#include <glib.h>
#include <string.h>

enum { IPV4_AT = 12, IPV6_BITS = 128, IPV4_BITS = 32, NETWORK_BITS = 64 };

static struct in6_addr map_ipv4(const struct in_addr *ipv4)
{
    struct in6_addr ip = {0};

    memset(ip.s6_addr + IPV4_AT - 2, 0xff, 2);
    memcpy(ip.s6_addr + IPV4_AT, ipv4, sizeof *ipv4);
    return ip;
}

Endpoint endpoint_from(const struct sockaddr *address)
{
    const struct sockaddr_in *ipv4 = (const void *)address;
    const struct sockaddr_in6 *ipv6 = (const void *)address;

    if (address->sa_family == AF_INET)
        return (Endpoint){map_ipv4(&ipv4->sin_addr), ntohs(ipv4->sin_port)};
    if (address->sa_family == AF_INET6)
        return (Endpoint){ipv6->sin6_addr, ntohs(ipv6->sin6_port)};
    return (Endpoint){in6addr_loopback, 0};
}

Address endpoint_address(const Endpoint *endpoint)
{
    Address address = {.port = endpoint->port};

    if (IN6_IS_ADDR_V4MAPPED(&endpoint->ip))
        inet_ntop(AF_INET, endpoint->ip.s6_addr + IPV4_AT, address.host, sizeof address.host);
    else
        inet_ntop(AF_INET6, &endpoint->ip, address.host, sizeof address.host);
    return address;
}

EndpointText endpoint_text(const Endpoint *endpoint)
{
    const Address address = endpoint_address(endpoint);
    char whole[ADDRESS_TEXT_SIZE];
    EndpointText result;

    g_strlcpy(result.text, address_format(&address, whole), sizeof result.text);
    return result;
}

bool endpoint_is_everywhere(const Endpoint *endpoint)
{
    const Address address = endpoint_address(endpoint);

    return strcmp(address.host, "0.0.0.0") == 0 || strcmp(address.host, "::") == 0;
}

bool endpoint_is_loopback(const Endpoint *endpoint)
{
    return IN6_IS_ADDR_LOOPBACK(&endpoint->ip) ||
           (IN6_IS_ADDR_V4MAPPED(&endpoint->ip) && endpoint->ip.s6_addr[IPV4_AT] == IN_LOOPBACKNET);
}

static Prefix prefix_of(struct in6_addr ip, int bits)
{
    for (int bit = bits; bit < IPV6_BITS; bit++)
        ip.s6_addr[bit / 8] &= (uint8_t) ~(0x80 >> bit % 8);
    return (Prefix){ip, bits};
}

Prefix endpoint_network(const Endpoint *endpoint)
{
    return prefix_of(endpoint->ip, IN6_IS_ADDR_V4MAPPED(&endpoint->ip) ? IPV6_BITS : NETWORK_BITS);
}

bool prefix_parse(const char *text, Prefix *prefix)
{
    const char *slash = strchr(text, '/');
    g_autofree char *host = g_strndup(text, strcspn(text, "/"));
    struct in_addr ipv4;
    const bool is_ipv4 = inet_pton(AF_INET, host, &ipv4) == 1;
    const guint64 max = is_ipv4 ? IPV4_BITS : IPV6_BITS;
    guint64 bits = max;

    if (is_ipv4)
        prefix->ip = map_ipv4(&ipv4);
    else if (inet_pton(AF_INET6, host, &prefix->ip) != 1)
        return false;
    if (slash && !g_ascii_string_to_unsigned(slash + 1, 10, 0, max, &bits, NULL))
        return false;
    *prefix = prefix_of(prefix->ip, (int)(bits + IPV6_BITS - max));
    return true;
}

EndpointText prefix_text(const Prefix *prefix)
{
    const Address address = endpoint_address(&(Endpoint){prefix->ip, 0});
    const int hidden = IN6_IS_ADDR_V4MAPPED(&prefix->ip) ? IPV6_BITS - IPV4_BITS : 0;
    EndpointText result;

    g_snprintf(result.text, sizeof result.text, prefix->bits == IPV6_BITS ? "%s" : "%s/%d",
               address.host, prefix->bits - hidden);
    return result;
}

bool prefix_covers(const Prefix *prefix, const Endpoint *endpoint)
{
    const int whole = prefix->bits / 8;
    const int rest = prefix->bits % 8;

    return memcmp(&prefix->ip, &endpoint->ip, (size_t)whole) == 0 &&
           (rest == 0 ||
            (prefix->ip.s6_addr[whole] ^ endpoint->ip.s6_addr[whole]) >> (8 - rest) == 0);
}

bool prefix_equal(const Prefix *a, const Prefix *b)
{
    return a->bits == b->bits && IN6_ARE_ADDR_EQUAL(&a->ip, &b->ip);
}

bool prefix_is_set(const Prefix *prefix)
{
    return !prefix_equal(prefix, &(Prefix){0});
}

bool prefixes_cover(const GArray *prefixes, const Endpoint *endpoint)
{
    for (guint i = 0; i < prefixes->len; i++)
        if (prefix_covers(&g_array_index(prefixes, Prefix, i), endpoint))
            return true;
    return false;
}
