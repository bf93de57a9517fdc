/* Writes games to standard output, in the format of --as. */
#ifndef INAROW_CLIENT_EXPORT_H
#define INAROW_CLIENT_EXPORT_H

#include "client/net/session.h"

bool export_file(const Options *options, GError **error);
/* The game, or the finished games of the room or the tournament, newest first. */
bool export_stored(Session *session, GError **error);

#endif
