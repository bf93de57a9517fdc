/* A process that plays one bout after another. It runs both programs through the bridge, and a
 * private server gives each game's result, as under --local. */
#ifndef INAROW_CLIENT_CONTEST_WORKER_H
#define INAROW_CLIENT_CONTEST_WORKER_H

#include "client/contest/schedule.h"

/* Reads each Bout from the socket, and writes the lines of its games there, until the socket ends
 * or a signal comes. */
bool worker_run(int socket, const Terms *terms, const GArray *entrants, GError **error);

#endif
