/* The records that an engine's or a bot's games leave on standard output. */
#ifndef INAROW_CLIENT_BRIDGE_RECORDS_H
#define INAROW_CLIENT_BRIDGE_RECORDS_H

#include "client/bridge/score.h"
#include "client/net/session.h"

/* Fetches the game's record, and prints it as a line. It adds the game's times to the score, unless
 * that is NULL. Without an error, a failure means that the session has ended. */
bool records_print(Session *session, const char *game, Score *score, GError **error);

#endif
