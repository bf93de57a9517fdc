/* A match's score, and the Elo difference that it suggests. */
#ifndef INAROW_CLIENT_BRIDGE_SCORE_H
#define INAROW_CLIENT_BRIDGE_SCORE_H

typedef struct {
    int wins;
    int draws;
    int losses;
} Score;

typedef struct {
    double difference;
    double low; /* the ends of the 95% interval; any of the three may be infinite */
    double high;
} Elo;

/* At least one game must have been played. */
Elo score_elo(const Score *score);
/* On standard error. */
void score_print(const Score *score);

#endif
