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

void score_print(const Score *score)
{
    if (score->wins + score->draws + score->losses == 0)
        return;
    const Elo elo = score_elo(score);
    locale_print(
        stderr,
        tr("Score: %d won, %d drawn, %d lost. Elo difference %+.0f (95%%: %+.0f to %+.0f)."),
        score->wins, score->draws, score->losses, elo.difference, elo.low, elo.high);
}
