/* Sonneborn-Berger for a round robin, and Buchholz for the other systems. */
#ifndef INAROW_SERVER_CORE_TOURNAMENTS_TIEBREAKS_H
#define INAROW_SERVER_CORE_TOURNAMENTS_TIEBREAKS_H

#include "server/core/tournaments/tournament.h"

/* By the entrants' numbers, in a new array. */
double *tiebreaks_count(const Tournament *tournament);

#endif
