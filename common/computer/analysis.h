/* Finds the best few moves of a position, in short steps that each look deeper than the last. */
#ifndef INAROW_COMMON_COMPUTER_ANALYSIS_H
#define INAROW_COMMON_COMPUTER_ANALYSIS_H

#include "common/computer/hard.h"

typedef struct {
    Board *board;
    int wanted;    /* lines */
    Effort effort; /* a caller may set its way to stop; the first step does not heed that */
    Rng rng;
    int steps;
    int proved;    /* the first so many lines are wins, each as quick as could be found */
    bool hasty;    /* there was no time to look for quicker ones, so the next step does */
    Goal goals[2]; /* how far the search for a further win has come, by WinKind; 0 moves at its end
                    */
    BestLines best;
} Analysis;

/* The game must still be open. */
Analysis *analysis_new(const Board *board, int lines);
void analysis_free(Analysis *analysis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Analysis, analysis_free)

/* It takes some tens of milliseconds at most. What it learns is in the engine's table, so a later
 * analysis of the position on the same engine goes on from there. */
void analysis_step(Analysis *analysis, Engine *engine);

/* The chance that x wins, from 0 to 100, where this side has that score. */
int analysis_chance(int score, Side side);

#endif
