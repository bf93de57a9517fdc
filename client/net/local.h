/* A private inarowd for --local. It is reached through socket pairs, so it opens no port, and it
 * exits when they close. */
#ifndef INAROW_CLIENT_NET_LOCAL_H
#define INAROW_CLIENT_NET_LOCAL_H

#include <sys/types.h>

#include "common/protocol/message.h"

/* Gives one connection for each of two seats. Returns 0 on failure. */
pid_t local_start(int connections[2], GError **error);
/* The connections must be closed first. */
void local_stop(pid_t server);

#endif
