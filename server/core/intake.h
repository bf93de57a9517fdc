/* Takes a peer's inputs from its transport, one a step. */
#ifndef INAROW_SERVER_CORE_INTAKE_H
#define INAROW_SERVER_CORE_INTAKE_H

#include "server/core/people/peer.h"

/* A PeerStep. */
bool intake_step(Hub *hub, Peer *peer);

#endif
