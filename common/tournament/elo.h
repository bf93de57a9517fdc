/* A difference in strength, from pairs of games in which each side has had both colours. The two
 * games of an opening are not independent, so a pair counts as one trial. */
#ifndef INAROW_COMMON_TOURNAMENT_ELO_H
#define INAROW_COMMON_TOURNAMENT_ELO_H

typedef struct {
    int pairs;
    double sum; /* of each pair's share of the points, like the next */
    double squares;
} PairScores;

/* In Elo. The error is half of the 95% interval. */
typedef struct {
    double difference;
    double error;
} EloEstimate;

typedef enum { SPRT_UNDECIDED, SPRT_LOWER, SPRT_UPPER } SprtVerdict;

/* The share is from 0 to 1. */
void elo_add_pair(PairScores *scores, double share);

/* It is finite even for a clean sweep. There must be a pair. */
EloEstimate elo_estimate(const PairScores *scores);

/* The sequential test: which of two differences holds. It errs once in twenty. */
SprtVerdict elo_test(const PairScores *scores, double lower, double upper);

#endif
