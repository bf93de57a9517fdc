/* An engine's options: fills in its defaults, and checks what can be checked without a server. */
#ifndef INAROW_CLIENT_BRIDGE_PREPARE_H
#define INAROW_CLIENT_BRIDGE_PREPARE_H

#include "client/base/options.h"

bool prepare_match(Options *options, GError **error);

#endif
