/* Glicko-2, by Glickman's "Example of the Glicko-2 system". */
#ifndef INAROW_SERVER_BASE_GLICKO_H
#define INAROW_SERVER_BASE_GLICKO_H

#include <stdbool.h>

typedef struct {
    double rating;
    double deviation;
    double volatility;
} Glicko;

typedef struct {
    Glicko opponent;
    double score; /* 1, 0.5 or 0 */
} GlickoGame;

#define GLICKO_NEW ((Glicko){1500, 350, 0.06})

enum { GLICKO_RATING_MIN = 100, GLICKO_RATING_MAX = 9000 };

/* After one period with these games, of which there must be one or more. */
Glicko glicko_update(Glicko player, const GlickoGame *games, int count);
/* After so many days without a game. */
Glicko glicko_age(Glicko player, double days);

static inline bool glicko_is_provisional(Glicko player)
{
    return player.deviation > 110;
}

#endif
