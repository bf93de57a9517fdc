/* HTTP and WebSocket as a transport. To the edge, a connection is a peer that is still arriving, so
 * its handshake and its requests count towards its address's limits and shares. It is admitted when
 * it upgrades, or asks for a download. */
#ifndef INAROW_SERVER_WEB_WEB_H
#define INAROW_SERVER_WEB_WEB_H

#include "server/net/network.h"

typedef struct Web Web;

Web *web_new(Network *network);
/* Its connections must be closed. */
void web_free(Web *web);
void web_accept(Web *web, int fd, const Endpoint *remote, bool tls);

#endif
