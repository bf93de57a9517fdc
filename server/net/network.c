#include "server/net/network.h"

Endpoint network_local_endpoint(int fd)
{
    struct sockaddr_storage address = {0};
    socklen_t length = sizeof address;

    getsockname(fd, (struct sockaddr *)&address, &length);
    return endpoint_from((const struct sockaddr *)&address);
}

char *network_page_url(const Network *network, int fd)
{
    char text[ADDRESS_TEXT_SIZE];

    if (network->public_url || !network->has_page)
        return g_strdup(network->public_url);
    const Endpoint local = network_local_endpoint(fd);
    const Address bound = endpoint_address(&network->page);
    const bool everywhere = endpoint_is_everywhere(&network->page);
    Address address = everywhere && network->has_public_address ? network->public_address
                      : everywhere                              ? endpoint_address(&local)
                                                                : bound;

    if (endpoint_is_loopback(&network->page) && !endpoint_is_loopback(&local))
        return NULL;
    address.port = network->page.port;
    return g_strconcat(network->page_tls ? "https://" : "http://", address_format(&address, text),
                       NULL);
}
