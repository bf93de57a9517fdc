#include "client/contest/schedule.h"

#include "common/tournament/tiebreaks.h"

/* One that has not moved at all in its first games would cost every other pairing as much. */
enum { HANGS_MAX = 4 };

Schedule *schedule_new(const Terms *terms, int entrants)
{
    Schedule *schedule = g_new0(Schedule, 1);

    schedule->terms = terms;
    schedule->count = entrants;
    schedule->tallies = g_new0(EntrantTally, entrants);
    schedule->fixtures = g_array_new(FALSE, FALSE, sizeof(Fixture));
    schedule->rounds = terms->system == SYSTEM_SWISS ? swiss_rounds(entrants, terms->rounds)
                                                     : systems_rounds(entrants);
    for (int i = 0; i < entrants; i++)
        schedule->tallies[i].record.last_opponent = BYE;
    return schedule;
}

void schedule_free(Schedule *schedule)
{
    g_array_unref(schedule->fixtures);
    g_free(schedule->tallies);
    g_free(schedule);
}

int64_t schedule_games_in_all(const Schedule *schedule)
{
    return (int64_t)schedule->rounds * (schedule->count / 2) * schedule->terms->games;
}

typedef struct {
    const double *points;
    const double *tiebreaks;
} Scores;

static int by_score(gconstpointer a, gconstpointer b, gpointer data)
{
    const Scores *scores = data;
    const int first = *(const int *)a;
    const int second = *(const int *)b;
    const double lead = scores->points[first] != scores->points[second]
                            ? scores->points[first] - scores->points[second]
                            : scores->tiebreaks[first] - scores->tiebreaks[second];

    return (lead < 0) - (lead > 0);
}

int *schedule_ranking(const Schedule *schedule, double **tiebreaks)
{
    g_autofree double *points = g_new(double, schedule->count);
    int *order = g_new(int, schedule->count);

    for (int i = 0; i < schedule->count; i++) {
        points[i] = schedule->tallies[i].record.half_points / 2.0;
        order[i] = i;
    }
    *tiebreaks = tiebreaks_count(&(ScoreSheet){schedule->terms->system, schedule->terms->games,
                                               schedule->round, schedule->fixtures, points,
                                               schedule->count});
    g_qsort_with_data(order, schedule->count, sizeof *order, by_score,
                      &(Scores){points, *tiebreaks});
    return order;
}

static void add_fixture(Schedule *schedule, const Fixture *fixture)
{
    g_array_append_vals(schedule->fixtures, fixture, 1);
    for (Side side = SIDE_X; side <= SIDE_O && fixture->entrants[side] != BYE; side++) {
        fixture_note_pairing(fixture, side, schedule->terms->games,
                             &schedule->tallies[fixture->entrants[side]].record);
        fixture_note_outcome(fixture, side, &schedule->tallies[fixture->entrants[side]].record);
    }
}

static int pair_swiss(Schedule *schedule, Pairing *pairings)
{
    const size_t count = (size_t)schedule->count;
    g_autofree double *tiebreaks = NULL;
    g_autofree int *order = schedule_ranking(schedule, &tiebreaks);
    g_autofree int *places = g_new0(int, count);
    g_autofree Contender *contenders = g_new(Contender, count);
    g_autofree uint8_t *met = g_malloc0(count * count);

    for (int place = 0; place < schedule->count; place++) {
        contenders[place] = schedule->tallies[order[place]].record;
        places[order[place]] = place;
    }
    for (guint i = 0; i < schedule->fixtures->len; i++) {
        const int *entrants = g_array_index(schedule->fixtures, Fixture, i).entrants;

        for (Side side = SIDE_X; side <= SIDE_O && entrants[SIDE_O] != BYE; side++)
            met[(size_t)places[entrants[side]] * count +
                (size_t)places[entrants[side_other(side)]]] = true;
    }
    const int paired = schedule->round == 0
                           ? swiss_pair_first(contenders, schedule->count, pairings)
                           : swiss_pair(contenders, schedule->count, met,
                                        schedule->rounds - schedule->round - 1, pairings);
    for (Pairing *pairing = pairings; pairing < pairings + paired; pairing++)
        *pairing = (Pairing){order[pairing->x], pairing->o == BYE ? BYE : order[pairing->o]};
    return paired;
}

/* A bye counts at once, as won games. */
static void begin_round(Schedule *schedule)
{
    Pairing pairings[ENTRANTS_MAX];
    const int count = schedule->terms->system == SYSTEM_SWISS
                          ? pair_swiss(schedule, pairings)
                          : round_robin_pair(schedule->count, schedule->round, pairings);

    schedule->round++;
    schedule->paired = schedule->pairing = 0;
    for (int i = 0; i < count; i++) {
        if (pairings[i].o != BYE)
            schedule->pairings[schedule->paired++] = pairings[i];
        for (int game = 0; pairings[i].o == BYE && game < schedule->terms->games; game++)
            add_fixture(schedule, &(Fixture){.slot = game,
                                             schedule->round,
                                             {pairings[i].x, BYE},
                                             .outcome = OUTCOME_X});
    }
}

static bool is_out(const EntrantTally *tally)
{
    return !tally->answers && tally->hangs >= HANGS_MAX;
}

/* The games that it is in could yet put it out. */
static bool is_in_doubt(const EntrantTally *tally)
{
    return !tally->answers && !is_out(tally) && tally->hangs + tally->unsettled >= HANGS_MAX;
}

bool schedule_next(Schedule *schedule, Bout *bout)
{
    const int games = schedule->terms->games;
    const bool round_is_over = schedule->pairing == schedule->paired;

    if (schedule->verdict != SPRT_UNDECIDED ||
        (round_is_over && (schedule->round == schedule->rounds ||
                           (schedule->terms->system == SYSTEM_SWISS && schedule->bouts_open > 0))))
        return false;
    if (round_is_over)
        begin_round(schedule);

    const Pairing seats = schedule->pairings[schedule->pairing];
    EntrantTally *x = &schedule->tallies[seats.x];
    EntrantTally *o = &schedule->tallies[seats.o];
    if (is_in_doubt(x) || is_in_doubt(o))
        return false;
    /* All pairings of a round have the same openings. */
    *bout = (Bout){schedule->handed_out,
                   (int64_t)(schedule->round - 1) * ((games + 1) / BOUT_GAMES) +
                       schedule->game / BOUT_GAMES,
                   MIN(BOUT_GAMES, games - schedule->game),
                   schedule->round,
                   schedule->game,
                   seats,
                   {is_out(x), is_out(o)}};
    x->unsettled += bout->count;
    o->unsettled += bout->count;
    schedule->handed_out += bout->count;
    schedule->bouts_open++;
    schedule->game = (schedule->game + bout->count) % games;
    schedule->pairing += schedule->game == 0;
    return true;
}

static void note_conduct(EntrantTally *tally, const GameOutcome *game, Side seat)
{
    const bool has_lost =
        game->outcome == (Outcome)side_other(seat) || game->outcome == OUTCOME_BOTH_LOSE;
    const bool hung = has_lost && game->forfeit == FORFEIT_TIMEOUT && !game->has_moves;

    tally->unsettled--;
    tally->forfeits +=
        game->outcome == OUTCOME_BOTH_LOSE || (has_lost && game->forfeit != FORFEIT_NONE);
    tally->hangs += hung;
    /* A game that its opponent has forfeited says nothing of it. */
    tally->answers |= !is_out(tally) && !hung && game->outcome != OUTCOME_BOTH_LOSE &&
                      (has_lost || game->forfeit == FORFEIT_NONE);
}

void schedule_count(Schedule *schedule, const Bout *bout, const GameOutcome *games)
{
    const ContestOptions *options = &schedule->terms->options->contest;
    double shares[2] = {0};

    for (int game = 0; game < bout->count; game++) {
        const Fixture fixture = {
            .slot = bout->slot + game,
            bout->round,
            {bout_entrant(bout, game, SIDE_X), bout_entrant(bout, game, SIDE_O)},
            bout->first + game + 1,
            games[game].outcome,
            games[game].forfeit != FORFEIT_NONE && !games[game].has_moves};

        add_fixture(schedule, &fixture);
        for (Side seat = SIDE_X; seat <= SIDE_O; seat++) {
            note_conduct(&schedule->tallies[fixture.entrants[seat]], &games[game], seat);
            shares[fixture.entrants[seat] == bout->seats.o] +=
                fixture_half_points(&fixture, seat) / (2.0 * bout->count);
        }
    }
    elo_add_pair(&schedule->tallies[bout->seats.x].pairs, shares[0]);
    elo_add_pair(&schedule->tallies[bout->seats.o].pairs, shares[1]);
    schedule->done += bout->count;
    schedule->bouts_open--;
    if (options->has_sprt)
        schedule->verdict =
            elo_test(&schedule->tallies[0].pairs, options->sprt[0], options->sprt[1]);
}
