/* HOST:PORT, [IPV6]:PORT, or a host alone. */
#ifndef INAROW_COMMON_BASE_ADDRESS_H
#define INAROW_COMMON_BASE_ADDRESS_H

#include <stdbool.h>
#include <stdint.h>

enum { ADDRESS_DEFAULT_PORT = 7333, ADDRESS_HOST_SIZE = 256, ADDRESS_TEXT_SIZE = 264 };

typedef struct {
    char host[ADDRESS_HOST_SIZE];
    uint16_t port;
} Address;

/* A host that passes holds nothing that a shell or a file name would treat specially. */
bool address_parse(const char *text, Address *address);
const char *address_format(const Address *address, char text[ADDRESS_TEXT_SIZE]);

#endif
