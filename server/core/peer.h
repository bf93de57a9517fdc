/* A connection's life in the core, from its greeting to its end. */
#ifndef INAROW_SERVER_CORE_PEER_H
#define INAROW_SERVER_CORE_PEER_H

#include "server/core/world.h"

/* Ends the connection once what it is owed has been sent. */
void peer_close(Hub *hub, Peer *peer);
/* The same, after a `bye`. The sentence is already in the peer's language. */
void peer_dismiss(Hub *hub, Peer *peer, ByeReason reason, const char *sentence);
/* Nothing may refer to it any more. */
void peer_free(Peer *peer);
/* Closes the connection of a peer that is closing, and frees it. */
void peer_finish(Hub *hub, Peer *peer);

#endif
