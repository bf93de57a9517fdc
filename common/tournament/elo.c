#include "common/tournament/elo.h"

#include <glib.h>
#include <math.h>

#define Z_95 1.96
#define LOG_ODDS_BOUND 2.944

enum { PAIRS_MIN = 10, ELO_A_DECADE = 400 };

void elo_add_pair(PairScores *scores, double share)
{
    *scores = (PairScores){scores->pairs + 1, scores->sum + share, scores->squares + share * share};
}

static double mean_of(const PairScores *scores)
{
    return scores->sum / scores->pairs;
}

/* Never quite 0, so that a clean sweep of a few games proves nothing. */
static double variance_of(const PairScores *scores)
{
    return (scores->squares + 0.25) / scores->pairs - mean_of(scores) * mean_of(scores);
}

static double share_of(double elo)
{
    return 1 / (1 + pow(10, -elo / ELO_A_DECADE));
}

EloEstimate elo_estimate(const PairScores *scores)
{
    /* A sweep counts as if half a draw had slipped in. */
    const double least = 0.125 / scores->pairs;
    const double share = CLAMP(mean_of(scores), least, 1 - least);
    const double slope = ELO_A_DECADE / G_LN10 / (share * (1 - share));

    return (EloEstimate){ELO_A_DECADE * log10(share / (1 - share)),
                         Z_95 * sqrt(variance_of(scores) / scores->pairs) * slope};
}

SprtVerdict elo_test(const PairScores *scores, double lower, double upper)
{
    if (scores->pairs < PAIRS_MIN)
        return SPRT_UNDECIDED;

    const double log_odds = scores->pairs * (share_of(upper) - share_of(lower)) *
                            (2 * mean_of(scores) - share_of(lower) - share_of(upper)) /
                            (2 * variance_of(scores));
    return log_odds >= LOG_ODDS_BOUND    ? SPRT_UPPER
           : log_odds <= -LOG_ODDS_BOUND ? SPRT_LOWER
                                         : SPRT_UNDECIDED;
}
