/* The event loop: read what has come, let the hub make one pass, and wait. */
#ifndef INAROW_SERVER_LOOP_H
#define INAROW_SERVER_LOOP_H

#include "server/server.h"

/* So that no signal kills the server while it starts or stops. */
void loop_catch_signals(void);
/* Returns after SIGTERM or SIGINT, once everyone has been told. False if a store that could
 * not be opened at the start has turned out to be unusable. */
bool loop_run(Server *server, GError **error);

#endif
