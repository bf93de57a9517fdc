/* A contest's standings, for the terminal and for a spreadsheet. */
#ifndef INAROW_CLIENT_CONTEST_RANKING_H
#define INAROW_CLIENT_CONTEST_RANKING_H

#include "client/contest/schedule.h"
#include "common/protocol/messages/tournament.h"
#include "common/render/text_writer.h"

typedef struct {
    const Schedule *schedule;
    TournamentView view;
    int *numbers; /* of the entrants, by row */
} Ranking;

Ranking *ranking_new(const Schedule *schedule, const GArray *entrants);
void ranking_free(Ranking *ranking);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ranking, ranking_free)

/* Against the opponents that it has met. All 0 for one that has had only byes. */
EloEstimate ranking_elo(const Ranking *ranking, int row);

/* The contest's title, system and rules, as a new string. */
char *ranking_title(const Ranking *ranking);

/* The headings and then each row, as cells of text. */
TextTable ranking_table(const Ranking *ranking, const TextWriter *writer);

/* A line on what the sequential test has found, if there is one. */
void ranking_put_verdict(const Ranking *ranking, const GArray *entrants, const TextWriter *writer);

void ranking_write_csv(const Ranking *ranking, GString *out);

#endif
