/* Seats an engine or a bot for some games. Records go to stdout, and progress to stderr. */
#ifndef INAROW_CLIENT_BRIDGE_MATCH_H
#define INAROW_CLIENT_BRIDGE_MATCH_H

#include "client/net/session.h"

bool match_run(Session *session, GError **error);

#endif
