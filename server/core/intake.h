/* From a peer's bytes to its requests, within the limits that keep one peer from holding up all. */
#ifndef INAROW_SERVER_CORE_INTAKE_H
#define INAROW_SERVER_CORE_INTAKE_H

#include "server/core/world.h"

/* Runs some of the peer's lines, and wakes it again if more are left. */
void intake_run(Hub *hub, Peer *peer);

#endif
