/* Who plays whom next in a contest, and how it stands. It pairs and scores with the code of the
 * server's tournaments. Results come in the order of the games, so all that it decides is the same
 * however many games run at a time. */
#ifndef INAROW_CLIENT_CONTEST_SCHEDULE_H
#define INAROW_CLIENT_CONTEST_SCHEDULE_H

#include "client/contest/terms.h"
#include "common/tournament/elo.h"
#include "common/tournament/systems.h"

enum { BOUT_GAMES = 2 };

/* The games that one opening gives two entrants: one with each colour. */
typedef struct {
    int64_t first; /* the number of its first game, from 0 */
    int64_t opening;
    int count; /* of games; 1 for the last of an odd number */
    int round;
    int slot;
    Pairing seats;  /* in the first game */
    bool is_out[2]; /* by those seats: it has hung too often to get more games */
} Bout;

/* By the seats that the entrants began in. */
typedef struct {
    Outcome outcome;
    Forfeit forfeit; /* the loser's */
    bool has_moves;
} GameOutcome;

typedef struct {
    Contender record;
    PairScores pairs;
    int forfeits;
    int hangs;     /* its games that it has lost on time, until it `answers` */
    bool answers;  /* a game has shown that it does not hang every time */
    int unsettled; /* its games that have been handed out and have no result yet */
} EntrantTally;

typedef struct {
    const Terms *terms;
    int count;
    EntrantTally *tallies; /* by entrant */
    GArray *fixtures;
    int rounds;
    int round;
    Pairing pairings[ENTRANTS_MAX];
    int paired; /* in this round */
    int pairing;
    int game;           /* the next of that pairing's */
    int64_t handed_out; /* games, like the next */
    int64_t done;
    int bouts_open;
    SprtVerdict verdict;
} Schedule;

Schedule *schedule_new(const Terms *terms, int entrants);
void schedule_free(Schedule *schedule);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Schedule, schedule_free)

/* False at the end, and while the next bout depends on results that have not come. */
bool schedule_next(Schedule *schedule, Bout *bout);

/* For the oldest open bout. */
void schedule_count(Schedule *schedule, const Bout *bout, const GameOutcome *games);

/* At most; a sequential test stops sooner. */
int64_t schedule_games_in_all(const Schedule *schedule);

/* The entrants' numbers, best first, and their tiebreaks by number. Both are new arrays. */
int *schedule_ranking(const Schedule *schedule, double **tiebreaks);

/* The entrant who begins that game of the bout in this seat. */
static inline int bout_entrant(const Bout *bout, int game, Side seat)
{
    return (seat == SIDE_X) == (game == 0) ? bout->seats.x : bout->seats.o;
}

#endif
