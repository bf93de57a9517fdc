/* The directory of a contest's results. games.jsonl has every finished game, in order, so the same
 * command goes on from there; contest.txt says which contest that is. */
#ifndef INAROW_CLIENT_CONTEST_RESULTS_H
#define INAROW_CLIENT_CONTEST_RESULTS_H

#include <stdio.h>

#include "client/contest/game_line.h"

typedef struct {
    const char *directory;
    const GArray *entrants;
    FILE *games;
    bool has_unplayed; /* the first bout that the file lacks has been taken from the schedule */
    Bout unplayed;
} Results;

/* Takes the directory, unless it has other results or another contest is using it. */
bool results_open(Results *results, const Terms *terms, const GArray *entrants, GError **error);
/* Whether the file that is written last is there. */
bool results_are_published(const Results *results);

void results_close(Results *results);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Results, results_close)

/* Counts the games that the file has, and drops a last bout that a crash has cut short. */
bool results_restore(Results *results, Schedule *schedule, GError **error);

/* As schedule_next(). */
bool results_next_bout(Results *results, Schedule *schedule, Bout *bout);

/* Keeps and counts the lines of the oldest open bout. */
bool results_add(const Results *results, Schedule *schedule, const Bout *bout, const GString *lines,
                 GError **error);

typedef void GameVisitor(void *context, const GameLine *game);
void results_each_game(const Results *results, GameVisitor *visit, void *context);

/* A file in the directory, which is whole or not there. */
bool results_write(const Results *results, const char *name, const GString *text, GError **error);

#endif
