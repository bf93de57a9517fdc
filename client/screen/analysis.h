/* The analysis board in the full screen. */
#ifndef INAROW_CLIENT_SCREEN_ANALYSIS_H
#define INAROW_CLIENT_SCREEN_ANALYSIS_H

#include "client/screen/frame.h"
#include "client/views/study.h"

/* A turning point of a review, at which the player looks for a better move. */
typedef struct {
    Cell played;
    Judgement judgement;
    int chance_before; /* x's */
} Exercise;

/* It takes over the study. The exercise may be NULL. True if the player plays on from a position.
 */
bool screen_analyse(Screen *screen, Study *study, const Exercise *exercise);

/* The board that was set aside, or else an empty one, for which it asks the rules. */
void screen_analyse_from_menu(Screen *screen);

#endif
