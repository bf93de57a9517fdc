/* Seats a Gomocup engine for some games. Records go to standard output, progress to standard error.
 */
#ifndef INAROW_CLIENT_BRIDGE_MATCH_H
#define INAROW_CLIENT_BRIDGE_MATCH_H

#include "client/net/session.h"

/* Checks what can be checked without a server, and fills in an engine's defaults. */
bool match_prepare(Options *options, GError **error);
bool match_run(Session *session, GError **error);

#endif
