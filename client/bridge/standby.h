/* Lets an engine or a bot accept the challenges to its account that fit some words, until a signal
 * ends it. Records go to stdout. */
#ifndef INAROW_CLIENT_BRIDGE_STANDBY_H
#define INAROW_CLIENT_BRIDGE_STANDBY_H

#include "client/bridge/turns.h"

/* `blank` has the player, but no board. */
bool standby_run(const Turns *blank, GError **error);

#endif
