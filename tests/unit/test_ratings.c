#include <math.h>

#include "common/base/rng.h"
#include "server/base/glicko.h"
#include "tests/unit/suites.h"

START_TEST(glicko_gives_the_published_example)
{
    const GlickoGame games[] = {
        {{1400, 30, 0.06}, 1}, {{1550, 100, 0.06}, 0}, {{1700, 300, 0.06}, 0}};
    const Glicko after = glicko_update((Glicko){1500, 200, 0.06}, games, 3);

    ck_assert_double_eq_tol(after.rating, 1464.05, 0.01);
    ck_assert_double_eq_tol(after.deviation, 151.52, 0.01);
    ck_assert_double_eq_tol(after.volatility, 0.05999, 0.00001);
}

START_TEST(the_deviation_grows_with_absence_up_to_that_of_a_newcomer)
{
    const Glicko regular = {1800, 60, 0.06};

    ck_assert_double_eq(glicko_age(regular, -5).deviation, 60);
    ck_assert(!glicko_is_provisional(glicko_age(regular, 7)));
    ck_assert_double_gt(glicko_age(regular, 60).deviation, glicko_age(regular, 7).deviation);
    ck_assert_double_eq(glicko_age(regular, 1e6).deviation, GLICKO_NEW.deviation);
}

START_TEST(endless_upsets_keep_a_rating_within_bounds)
{
    Glicko player = GLICKO_NEW;

    for (int game = 0; game < 5000; game++) {
        const bool wins = game / 500 % 2 == 0;

        player = glicko_update(
            player, &(GlickoGame){{wins ? GLICKO_RATING_MAX : GLICKO_RATING_MIN, 30, 0.06}, wins},
            1);
        ck_assert(player.rating >= GLICKO_RATING_MIN && player.rating <= GLICKO_RATING_MAX &&
                  player.deviation > 0 && isfinite(player.volatility));
    }
}

START_TEST(players_of_known_strength_come_out_in_order)
{
    enum { PLAYERS = 8, GAP = 200 };
    Glicko players[PLAYERS];
    Rng rng = {(uint64_t)_i};

    for (int i = 0; i < PLAYERS; i++)
        players[i] = GLICKO_NEW;
    for (int game = 0; game < 2000; game++) {
        const int a = rng_below(&rng, PLAYERS);
        const int b = (a + 1 + rng_below(&rng, PLAYERS - 1)) % PLAYERS;
        const bool a_wins = rng_below(&rng, 10000) < 10000 / (1 + pow(10, (b - a) * GAP / 400.0));
        const Glicko before = players[a];

        players[a] = glicko_update(before, &(GlickoGame){players[b], a_wins}, 1);
        players[b] = glicko_update(players[b], &(GlickoGame){before, !a_wins}, 1);
    }
    for (int i = 1; i < PLAYERS; i++)
        ck_assert_double_gt(players[i].rating, players[i - 1].rating);
}

void add_ratings_tests(TCase *tests)
{
    tcase_add_test(tests, glicko_gives_the_published_example);
    tcase_add_test(tests, the_deviation_grows_with_absence_up_to_that_of_a_newcomer);
    tcase_add_test(tests, endless_upsets_keep_a_rating_within_bounds);
    tcase_add_loop_test(tests, players_of_known_strength_come_out_in_order, 0, 5);
}
