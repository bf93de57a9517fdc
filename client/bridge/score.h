/* A match's score, and the Elo difference that it suggests. */
#ifndef INAROW_CLIENT_BRIDGE_SCORE_H
#define INAROW_CLIENT_BRIDGE_SCORE_H

#include "common/protocol/messages/game.h"

typedef struct {
    int moves;
    Millis total;
    Millis longest;
} TimeUsed;

typedef struct {
    int wins;
    int draws;
    int losses;
    TimeUsed own;
    TimeUsed others;
} Score;

typedef struct {
    double difference;
    double low; /* the ends of the 95% interval; any of the three may be infinite */
    double high;
} Elo;

/* At least one game must have been played. */
Elo score_elo(const Score *score);
/* As the server measured them, leaving out a setup or an opening. */
void score_add_times(Score *score, const Record *record, Side own);
/* On standard error. */
void score_print(const Score *score);

#endif
