#include "server/core/tournaments/tiebreaks.h"

static double points_of(const Tournament *tournament, int number)
{
    return tournament_entrant(tournament, number)->record.half_points / 2.0;
}

/* An arena counts each pairing by its first game. */
static void add_by_games(const Tournament *tournament, double *tiebreaks)
{
    for (guint i = 0; i < tournament->fixtures->len; i++) {
        const StoredFixture *fixture = tournament_fixture(tournament, (int)i);

        for (Side side = SIDE_X; side <= SIDE_O && fixture->outcome < OUTCOME_VOID; side++) {
            const double weight = tournament->stored.system == SYSTEM_ROUND_ROBIN
                                      ? tournament_half_points(fixture, side) / 2.0
                                      : fixture->slot % tournament->stored.games == 0;

            tiebreaks[fixture->entrants[side]] +=
                weight * points_of(tournament, fixture->entrants[side_other(side)]);
        }
    }
}

/* A Swiss round that a player did not play counts as an opponent with their own score. One that is
 * still open counts for nothing yet. */
static void add_by_rounds(const Tournament *tournament, double *tiebreaks)
{
    const int games = tournament->stored.games;

    for (guint i = 0; i < tournament->entrants->len; i++)
        tiebreaks[i] = tournament->stored.round * points_of(tournament, (int)i);
    for (int first = 0; first + games <= (int)tournament->fixtures->len; first += games) {
        const int *entrants = tournament_fixture(tournament, first)->entrants;
        bool played = false;
        bool open = false;

        for (int game = first; game < first + games; game++) {
            played |= tournament_was_played(tournament_fixture(tournament, game));
            open |= tournament_fixture(tournament, game)->outcome == OUTCOME_NONE;
        }
        for (Side side = SIDE_X; side <= SIDE_O && (played || open); side++)
            tiebreaks[entrants[side]] +=
                (played ? points_of(tournament, entrants[side_other(side)]) : 0) -
                points_of(tournament, entrants[side]);
    }
}

double *tiebreaks_count(const Tournament *tournament)
{
    double *tiebreaks = g_new0(double, tournament->entrants->len + 1);

    (tournament->stored.system == SYSTEM_SWISS ? add_by_rounds : add_by_games)(tournament,
                                                                               tiebreaks);
    /* A damaged store can have more rounds in its fixtures than its tournament counts. */
    for (guint i = 0; i < tournament->entrants->len; i++)
        tiebreaks[i] = MAX(tiebreaks[i], 0);
    return tiebreaks;
}
