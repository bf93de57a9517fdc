/* The PROXY protocol's header, versions 1 and 2, with which a proxy names its client. */
#ifndef INAROW_SERVER_NET_PROXY_HEADER_H
#define INAROW_SERVER_NET_PROXY_HEADER_H

#include "common/base/endpoint.h"

/* Far more than any proxy sends, with all its extra fields. */
enum { PROXY_HEADER_MAX = 2048 };

typedef enum { PROXY_PARTIAL, PROXY_WHOLE, PROXY_WRONG } ProxyOutcome;

/* Sets *used for a whole header. One that names no client, as for a health check, leaves *client.
 */
ProxyOutcome proxy_header_parse(const uint8_t *bytes, size_t length, size_t *used,
                                Endpoint *client);

#endif
