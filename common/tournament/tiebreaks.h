/* Sonneborn-Berger for a round robin, and Buchholz for the other systems. */
#ifndef INAROW_COMMON_TOURNAMENT_TIEBREAKS_H
#define INAROW_COMMON_TOURNAMENT_TIEBREAKS_H

#include <glib.h>

#include "common/protocol/vocabulary.h"
#include "common/tournament/fixture.h"

typedef struct {
    System system;
    int games; /* a pairing */
    int round;
    const GArray *fixtures;
    const double *points; /* by the entrants' numbers */
    int count;
} ScoreSheet;

/* By the entrants' numbers, in a new array. */
double *tiebreaks_count(const ScoreSheet *sheet);

#endif
