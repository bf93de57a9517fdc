/* The report for each entrant's author: how it was built, its results, and why it lost. */
#ifndef INAROW_CLIENT_CONTEST_REPORT_H
#define INAROW_CLIENT_CONTEST_REPORT_H

#include "client/contest/ranking.h"
#include "client/contest/results.h"

bool report_write_all(const Results *results, const Ranking *ranking, GError **error);

/* A game's end, in words, and its board with the moves' numbers. */
void report_put_game(const TextWriter *writer, const GameLine *game);

/* In the language of the contest's owner, with the marks that a bot sees. */
TextWriter report_writer(GString *out);

#endif
