/* The event loop: read what has come, let the hub make one pass, and wait. */
#ifndef INAROW_SERVER_LOOP_H
#define INAROW_SERVER_LOOP_H

#include "server/server.h"

/* Returns after SIGTERM or SIGINT, once everyone has been told. */
void loop_run(Server *server);

#endif
