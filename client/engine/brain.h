/* The computer's side of the Gomocup protocol: lines in, answers out. */
#ifndef INAROW_CLIENT_ENGINE_BRAIN_H
#define INAROW_CLIENT_ENGINE_BRAIN_H

#include "common/computer/hard.h"

typedef struct Brain Brain;

Brain *brain_new(uint64_t seed);
void brain_free(Brain *brain);
/* Appends its answer, if the line has one. False after END. */
bool brain_take(Brain *brain, const char *line, GString *answer);

#endif
