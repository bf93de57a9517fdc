/* Runs one line: parses it, counts it against the rate limit, and calls its handler. */
#ifndef INAROW_SERVER_CORE_REQUESTS_DISPATCH_H
#define INAROW_SERVER_CORE_REQUESTS_DISPATCH_H

#include "server/core/peers/peer.h"

/* False if the peer is now on hold, and the line must be run again. */
bool dispatch_line(Hub *hub, Peer *peer, const PeerInput *line);

#endif
