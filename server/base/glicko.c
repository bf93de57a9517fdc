#include "server/base/glicko.h"

#include <glib.h>
#include <math.h>

#define SCALE 173.7178
#define TAU 0.5
#define TOLERANCE 1e-6
/* These keep a rating able to move, and a streak from throwing it about. */
#define DEVIATION_MIN 45.0
#define VOLATILITY_MAX 0.1
/* So a settled rating is provisional again after a year. */
#define PERIODS_A_DAY 0.21436

enum { ITERATIONS_MAX = 100 };

typedef struct {
    double spread; /* the deviation squared, plus the variance of the games */
    double gain;   /* the estimated improvement */
    double start;  /* the logarithm of the volatility squared */
} Equation;

static double residual(const Equation *equation, double x)
{
    const double total = equation->spread + exp(x);

    return exp(x) * (equation->gain * equation->gain - total) / (2 * total * total) -
           (x - equation->start) / (TAU * TAU);
}

/* By the Illinois method. */
static double solve_volatility(const Equation *equation)
{
    const double excess = equation->gain * equation->gain - equation->spread;
    double a = equation->start;
    double b = excess > 0 ? log(excess) : a - TAU;

    for (int i = 0; i < ITERATIONS_MAX && excess <= 0 && residual(equation, b) < 0; i++)
        b -= TAU;
    double at_a = residual(equation, a);
    double at_b = residual(equation, b);
    for (int i = 0; i < ITERATIONS_MAX && fabs(b - a) > TOLERANCE && at_a != at_b; i++) {
        const double c = a + (a - b) * at_a / (at_b - at_a);
        const double at_c = residual(equation, c);

        a = at_c * at_b <= 0 ? b : a;
        at_a = at_c * at_b <= 0 ? at_b : at_a / 2;
        b = c;
        at_b = at_c;
    }
    return exp(a / 2);
}

Glicko glicko_update(Glicko player, const GlickoGame *games, int count)
{
    const double deviation = player.deviation / SCALE;
    double information = 0;
    double surprise = 0;

    for (int i = 0; i < count; i++) {
        const double theirs = games[i].opponent.deviation / SCALE;
        const double weight = 1 / sqrt(1 + 3 * theirs * theirs / (G_PI * G_PI));
        const double expected =
            1 / (1 + exp(weight * (games[i].opponent.rating - player.rating) / SCALE));

        information += weight * weight * fmax(expected * (1 - expected), TOLERANCE);
        surprise += weight * (games[i].score - expected);
    }
    const double volatility =
        fmin(solve_volatility(&(Equation){deviation * deviation + 1 / information,
                                          surprise / information, 2 * log(player.volatility)}),
             VOLATILITY_MAX);
    const double variance =
        1 / (1 / (deviation * deviation + volatility * volatility) + information);
    return (Glicko){
        CLAMP(player.rating + SCALE * variance * surprise, GLICKO_RATING_MIN, GLICKO_RATING_MAX),
        CLAMP(SCALE * sqrt(variance), DEVIATION_MIN, GLICKO_NEW.deviation), volatility};
}

Glicko glicko_age(Glicko player, double days)
{
    const double drift = player.volatility * SCALE;

    player.deviation = fmin(
        sqrt(player.deviation * player.deviation + fmax(days, 0) * PERIODS_A_DAY * drift * drift),
        GLICKO_NEW.deviation);
    return player;
}
