/* Plays an engine or a bot through a tournament. Records go to stdout, and the results and the last
 * standings to stderr. */
#ifndef INAROW_CLIENT_BRIDGE_ENTRY_H
#define INAROW_CLIENT_BRIDGE_ENTRY_H

#include "client/bridge/turns.h"

/* `blank` has the player, but no board. */
bool entry_run(const Turns *blank, GError **error);

#endif
