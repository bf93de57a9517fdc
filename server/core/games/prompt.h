/* The line that tells a person what they can type next. */
#ifndef INAROW_SERVER_CORE_GAMES_PROMPT_H
#define INAROW_SERVER_CORE_GAMES_PROMPT_H

#include "server/core/peers/peer.h"

/* Does nothing unless the peer has been sent some text since its last prompt. */
void prompt_send(Hub *hub, Peer *peer);

#endif
