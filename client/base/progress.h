/* How the player has done against the computer's levels and in puzzles, kept from one run to the
 * next. A client without a terminal neither reads nor writes it. */
#ifndef INAROW_CLIENT_BASE_PROGRESS_H
#define INAROW_CLIENT_BASE_PROGRESS_H

#include "common/protocol/messages/game.h"

typedef struct {
    int level;  /* the step of the ladder that is suggested */
    int losses; /* in a row, at that step */
    int won[LADDER_STEPS];
    int lost[LADDER_STEPS];
    int skill; /* at puzzles, as the server last gave it */
} Progress;

Progress progress_load(void);

/* Whether it is a whole game of five or more in a row against the computer. */
bool progress_counts(const State *state, Side own);

/* Takes in a finished game or puzzle. A win suggests the next level, and a second loss in a row the
 * one before. */
void progress_note(const State *state, Side own);

#endif
