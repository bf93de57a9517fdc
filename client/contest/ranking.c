#include "client/contest/ranking.h"

#include <math.h>

#include "common/formats/csv.h"
#include "common/render/phrase.h"

Ranking *ranking_new(const Schedule *schedule, const GArray *entrants)
{
    Ranking *ranking = g_new(Ranking, 1);
    g_autofree double *tiebreaks = NULL;
    Standing *rows = g_new(Standing, schedule->count);

    *ranking = (Ranking){
        schedule, {.standings = rows, schedule->count}, schedule_ranking(schedule, &tiebreaks)};
    for (int i = 0; i < schedule->count; i++) {
        const int number = ranking->numbers[i];
        const Contender *record = &schedule->tallies[number].record;

        rows[i] = (Standing){i + 1,
                             .points = record->half_points / 2.0,
                             tiebreaks[number],
                             record->wins,
                             record->draws,
                             record->losses};
        g_strlcpy(rows[i].name, entrant_at(entrants, number)->name, sizeof rows[i].name);
        if (i > 0 && rows[i].points == rows[i - 1].points &&
            rows[i].tiebreak == rows[i - 1].tiebreak)
            rows[i].rank = rows[i - 1].rank;
    }
    return ranking;
}

void ranking_free(Ranking *ranking)
{
    g_free(ranking->view.standings);
    g_free(ranking->numbers);
    g_free(ranking);
}

static const EntrantTally *tally_at(const Ranking *ranking, int row)
{
    return &ranking->schedule->tallies[ranking->numbers[row]];
}

EloEstimate ranking_elo(const Ranking *ranking, int row)
{
    return tally_at(ranking, row)->pairs.pairs > 0 ? elo_estimate(&tally_at(ranking, row)->pairs)
                                                   : (EloEstimate){0};
}

char *ranking_title(const Ranking *ranking)
{
    const Terms *terms = ranking->schedule->terms;

    return g_strconcat(terms->title, *terms->title ? ": " : "",
                       terms->system == SYSTEM_SWISS ? "swiss " : "round-robin ",
                       phrase_setup(&terms->rules, &terms->control).text, NULL);
}

TextTable ranking_table(const Ranking *ranking, const TextWriter *writer)
{
    const TextTable table = write_table_begin(
        writer, (const char *const[]){N_("Rank"), N_("Name"), N_("Points"), N_("Won"), N_("Drawn"),
                                      N_("Lost"), N_("Forfeits"), N_("Tiebreak"), "Elo", NULL});

    for (int i = 0; i < ranking->view.count; i++) {
        const Standing *row = &ranking->view.standings[i];

        write_cell(&table, "%d", row->rank);
        write_cell(&table, "%s", row->name);
        write_cell(&table, "%.12g", row->points);
        write_cell(&table, "%d", row->wins);
        write_cell(&table, "%d", row->draws);
        write_cell(&table, "%d", row->losses);
        write_cell(&table, "%d", tally_at(ranking, i)->forfeits);
        write_cell(&table, "%.12g", row->tiebreak);
        write_cell(&table, "%+ld +/-%ld", lround(ranking_elo(ranking, i).difference),
                   lround(ranking_elo(ranking, i).error));
    }
    return table;
}

void ranking_put_verdict(const Ranking *ranking, const GArray *entrants, const TextWriter *writer)
{
    const Schedule *schedule = ranking->schedule;
    const ContestOptions *options = &schedule->terms->options->contest;
    const bool is_upper = schedule->verdict == SPRT_UPPER;

    if (schedule->verdict != SPRT_UNDECIDED)
        write_line(writer,
                   "The sequential test has decided after %d games: the lead of %s over %s is %+g "
                   "Elo rather than %+g (H%d).",
                   (int)schedule->done, entrant_at(entrants, 0)->name,
                   entrant_at(entrants, 1)->name, options->sprt[is_upper], options->sprt[!is_upper],
                   is_upper);
    else if (options->has_sprt)
        write_line(writer, "The sequential test has not decided after %d games.",
                   (int)schedule->done);
}

void ranking_write_csv(const Ranking *ranking, GString *out)
{
    g_auto(GStrv) cells = g_new0(char *, ranking->view.count + 1);

    for (int i = 0; i < ranking->view.count; i++)
        cells[i] = g_strdup_printf(",%d,%ld,%ld", tally_at(ranking, i)->forfeits,
                                   lround(ranking_elo(ranking, i).difference),
                                   lround(ranking_elo(ranking, i).error));
    csv_write_standings_and(out, &ranking->view, ",forfeits,elo,elo_error", cells);
}
