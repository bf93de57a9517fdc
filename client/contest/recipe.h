/* Works out from a submission's files how it is built and run. */
#ifndef INAROW_CLIENT_CONTEST_RECIPE_H
#define INAROW_CLIENT_CONTEST_RECIPE_H

#include "client/contest/entrant.h"

/* Gives the entrant its commands, or else its fault. It may rename files in its directory. */
void recipe_choose(Entrant *entrant, const GPtrArray *files);

#endif
