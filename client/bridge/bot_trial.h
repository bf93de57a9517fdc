/* Finds out before any game whether a bot can start. */
#ifndef INAROW_CLIENT_BRIDGE_BOT_TRIAL_H
#define INAROW_CLIENT_BRIDGE_BOT_TRIAL_H

#include "client/bridge/program.h"

/* It fails if the program cannot be run, or exits with an error before it reads anything, as an
 * interpreter does over a missing file or a syntax error. */
bool bot_trial_run(const Program *program, Millis patience, GError **error);

#endif
