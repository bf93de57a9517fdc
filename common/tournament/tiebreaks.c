#include "common/tournament/tiebreaks.h"

#include "common/rules/rules.h"

static const Fixture *fixture_at(const ScoreSheet *sheet, int number)
{
    return &g_array_index(sheet->fixtures, Fixture, number);
}

/* An arena counts each pairing by its first game. */
static void add_by_games(const ScoreSheet *sheet, double *tiebreaks)
{
    for (guint i = 0; i < sheet->fixtures->len; i++) {
        const Fixture *fixture = fixture_at(sheet, (int)i);

        for (Side side = SIDE_X; side <= SIDE_O && fixture->outcome < OUTCOME_VOID; side++) {
            const double weight = sheet->system == SYSTEM_ROUND_ROBIN
                                      ? fixture_half_points(fixture, side) / 2.0
                                      : fixture->slot % sheet->games == 0;

            tiebreaks[fixture->entrants[side]] +=
                weight * sheet->points[fixture->entrants[side_other(side)]];
        }
    }
}

/* A Swiss round that a player did not play counts as an opponent with their own score. One that is
 * still open counts for nothing yet. */
static void add_by_rounds(const ScoreSheet *sheet, double *tiebreaks)
{
    const int games = sheet->games;

    for (int i = 0; i < sheet->count; i++)
        tiebreaks[i] = sheet->round * sheet->points[i];
    for (int first = 0; first + games <= (int)sheet->fixtures->len; first += games) {
        const int *entrants = fixture_at(sheet, first)->entrants;
        bool played = false;
        bool open = false;

        for (int game = first; game < first + games; game++) {
            played |= fixture_was_played(fixture_at(sheet, game));
            open |= fixture_at(sheet, game)->outcome == OUTCOME_NONE;
        }
        for (Side side = SIDE_X; side <= SIDE_O && (played || open); side++)
            tiebreaks[entrants[side]] += (played ? sheet->points[entrants[side_other(side)]] : 0) -
                                         sheet->points[entrants[side]];
    }
}

double *tiebreaks_count(const ScoreSheet *sheet)
{
    double *tiebreaks = g_new0(double, sheet->count + 1);

    (sheet->system == SYSTEM_SWISS ? add_by_rounds : add_by_games)(sheet, tiebreaks);
    /* A damaged store can have more rounds in its fixtures than its tournament counts. */
    for (int i = 0; i < sheet->count; i++)
        tiebreaks[i] = MAX(tiebreaks[i], 0);
    return tiebreaks;
}
