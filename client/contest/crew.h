/* Hands a contest's bouts to worker processes, and takes their results in the order of the games.
 */
#ifndef INAROW_CLIENT_CONTEST_CREW_H
#define INAROW_CLIENT_CONTEST_CREW_H

#include "client/contest/results.h"

/* Until the schedule has ended or a signal has come. It shows its progress on standard error. */
bool crew_play(Schedule *schedule, const GArray *entrants, Results *results, GError **error);

#endif
