/* What SIGHUP does. */
#ifndef INAROW_SERVER_RELOAD_H
#define INAROW_SERVER_RELOAD_H

#include "server/server.h"

/* Reads the configuration again. If it is bad, the old settings stay in force. */
void reload_all(Server *server);

#endif
