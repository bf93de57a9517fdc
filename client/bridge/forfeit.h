/* Why an engine or a bot loses a game, as an error whose code is a Forfeit. */
#ifndef INAROW_CLIENT_BRIDGE_FORFEIT_H
#define INAROW_CLIENT_BRIDGE_FORFEIT_H

#include "client/bridge/meter.h"
#include "client/bridge/program.h"
#include "common/protocol/vocabulary.h"

#include <glib.h>

/* Returns false. */
bool forfeit(GError **error, Forfeit cause, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Any other error, such as a program that cannot be started, counts as a crash. */
Forfeit forfeit_cause(const GError *error);

/* False, with that forfeit, if it holds more memory than it may. */
bool forfeit_unless_within_memory(const Program *program, const Meter *meter, GError **error);

#endif
