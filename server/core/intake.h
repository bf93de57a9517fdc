/* The core as the edge's service: it greets a peer, takes its inputs, one a step, and closes it
 * when idle. */
#ifndef INAROW_SERVER_CORE_INTAKE_H
#define INAROW_SERVER_CORE_INTAKE_H

#include "server/core/peers/peer.h"

EdgeService intake_service(Hub *hub);
/* Before a client's output is sealed. In text form, it ends with the prompt. */
void intake_seal(void *context, Client *client);
/* After its messages have gone: tells its transport so, and closes it if it is closing. */
void intake_settle(void *context, Client *client);

#endif
