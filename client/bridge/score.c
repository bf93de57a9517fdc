#include "client/bridge/score.h"

#include <math.h>

#include "client/base/locale.h"

#define Z_95 1.96

static double elo_of(double share)
{
    if (share < 1e-9 || share > 1 - 1e-9)
        return share < 0.5 ? -INFINITY : INFINITY;
    return 400 * log10(share / (1 - share));
}

/* Wilson's interval, which stays honest for few games and for a clean sweep. It counts a draw as
 * half a win, and so errs on the wide side. */
Elo score_elo(const Score *score)
{
    const double games = score->wins + score->draws + score->losses;
    const double share = (score->wins + score->draws / 2.0) / games;
    const double pull = Z_95 * Z_95 / games;
    const double centre = (share + pull / 2) / (1 + pull);
    const double spread = sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull);

    return (Elo){elo_of(share), elo_of(centre - spread), elo_of(centre + spread)};
}

void score_add_times(Score *score, const Record *record, Side own)
{
    const int first = MAX(opening_stones_max(record->game.rules.opening), record->setup);

    for (int ply = first; record->has_times && ply < record->game.ply; ply++) {
        TimeUsed *used = record_stone_at(record, ply) == own ? &score->own : &score->others;
        *used = (TimeUsed){used->moves + 1, used->total + record->times_ms[ply],
                           MAX(used->longest, record->times_ms[ply])};
    }
}

static double mean_seconds(const TimeUsed *used)
{
    return (double)used->total / 1000 / MAX(used->moves, 1);
}

void score_print(const Score *score)
{
    if (score->wins + score->draws + score->losses == 0)
        return;
    if (score->own.moves > 0)
        locale_print(
            stderr,
            tr("Seconds a move: the engine %.3f (at most %.3f), its opponent %.3f (at most %.3f)."),
            mean_seconds(&score->own), (double)score->own.longest / 1000,
            mean_seconds(&score->others), (double)score->others.longest / 1000);
    const Elo elo = score_elo(score);
    locale_print(
        stderr,
        tr("Score: %d won, %d drawn, %d lost. Elo difference %+.0f (95%%: %+.0f to %+.0f)."),
        score->wins, score->draws, score->losses, elo.difference, elo.low, elo.high);
}
