#include "server/net/proxy_header.h"

#include <string.h>

enum {
    TEXT_MAX = 107,
    TEXT_WORDS = 6,
    COMMAND_AT = 12,
    FAMILY_AT = 13,
    LENGTH_AT = 14,
    FIXED_SIZE = 16,
    COMMAND_LOCAL = 0x20,
    COMMAND_PROXY = 0x21,
    TCP_OVER_IPV4 = 0x11,
    TCP_OVER_IPV6 = 0x21,
};

static const char TEXT_START[] = "PROXY ";
static const char BINARY_START[] = "\r\n\r\n\0\r\nQUIT\n";

static bool read_words(const char *line, Endpoint *client)
{
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    guint64 port = 0;
    Prefix source;

    if (strcmp(words[1], "UNKNOWN") == 0)
        return true;
    if (g_strv_length(words) != TEXT_WORDS ||
        strcmp(words[1], strchr(words[2], ':') ? "TCP6" : "TCP4") != 0 || strchr(words[2], '/') ||
        !prefix_parse(words[2], &source) ||
        !g_ascii_string_to_unsigned(words[4], 10, 0, UINT16_MAX, &port, NULL))
        return false;
    *client = (Endpoint){source.ip, (uint16_t)port};
    return true;
}

static ProxyOutcome parse_text(const uint8_t *bytes, size_t length, size_t *used, Endpoint *client)
{
    const uint8_t *end = memmem(bytes, MIN(length, TEXT_MAX), "\r\n", 2);

    if (!end)
        return length < TEXT_MAX ? PROXY_PARTIAL : PROXY_WRONG;
    g_autofree char *line = g_strndup((const char *)bytes, (size_t)(end - bytes));
    *used = (size_t)(end - bytes) + 2;
    return read_words(line, client) ? PROXY_WHOLE : PROXY_WRONG;
}

/* The source and the destination address, then the two ports. */
static bool read_addresses(uint8_t family, const uint8_t *bytes, size_t length, Endpoint *client)
{
    struct sockaddr_in ipv4 = {.sin_family = AF_INET};
    struct sockaddr_in6 ipv6 = {.sin6_family = AF_INET6};
    const bool is_ipv4 = family == TCP_OVER_IPV4;
    const size_t size = is_ipv4 ? sizeof ipv4.sin_addr : sizeof ipv6.sin6_addr;

    if (!is_ipv4 && family != TCP_OVER_IPV6)
        return true;
    if (length < 2 * (size + sizeof(in_port_t)))
        return false;
    memcpy(is_ipv4 ? (void *)&ipv4.sin_addr : (void *)&ipv6.sin6_addr, bytes, size);
    memcpy(is_ipv4 ? &ipv4.sin_port : &ipv6.sin6_port, bytes + 2 * size, sizeof(in_port_t));
    *client = endpoint_from(is_ipv4 ? (const void *)&ipv4 : (const void *)&ipv6);
    return true;
}

static ProxyOutcome parse_binary(const uint8_t *bytes, size_t length, size_t *used,
                                 Endpoint *client)
{
    if (length < FIXED_SIZE)
        return PROXY_PARTIAL;
    const uint8_t command = bytes[COMMAND_AT];
    *used = FIXED_SIZE + (size_t)(bytes[LENGTH_AT] << 8 | bytes[LENGTH_AT + 1]);
    if (*used > PROXY_HEADER_MAX || (command != COMMAND_LOCAL && command != COMMAND_PROXY))
        return PROXY_WRONG;
    if (length < *used)
        return PROXY_PARTIAL;
    return command == COMMAND_LOCAL ||
                   read_addresses(bytes[FAMILY_AT], bytes + FIXED_SIZE, *used - FIXED_SIZE, client)
               ? PROXY_WHOLE
               : PROXY_WRONG;
}

ProxyOutcome proxy_header_parse(const uint8_t *bytes, size_t length, size_t *used, Endpoint *client)
{
    if (memcmp(bytes, TEXT_START, MIN(length, sizeof TEXT_START - 1)) == 0)
        return parse_text(bytes, length, used, client);
    if (memcmp(bytes, BINARY_START, MIN(length, sizeof BINARY_START - 1)) == 0)
        return parse_binary(bytes, length, used, client);
    return PROXY_WRONG;
}
