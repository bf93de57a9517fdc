/* The listeners, and what serves the connections of each. */
#ifndef INAROW_SERVER_SERVICES_H
#define INAROW_SERVER_SERVICES_H

#include "server/parts.h"

/* These two come while the server may still be root. */
bool services_take_sockets(Server *server, GError **error);
bool services_bind(GPtrArray *listeners, const Settings *settings, GError **error);
bool services_start(Server *server, GError **error);
void services_stop(Server *server);
/* Where the other servers reach this one, as a new string. */
char *services_node_address(const Server *server, GError **error);

#endif
