#include <glib.h>
#include <string.h>

#include "common/base/rng.h"
#include "common/tournament/systems.h"
#include "tests/unit/suites.h"

enum { FIELD_MAX = 64, SEARCHED_MAX = 12 };

typedef struct {
    int count;
    Contender players[FIELD_MAX];
    bool met[FIELD_MAX][FIELD_MAX];
} Field;

START_TEST(in_a_round_robin_all_meet_once_with_even_colours)
{
    Field field = {.count = _i};
    Pairing pairings[FIELD_MAX];
    int games = 0;

    for (int round = 0; round < systems_rounds(_i); round++) {
        bool busy[FIELD_MAX] = {0};

        for (int i = round_robin_pair(_i, round, pairings); i-- > 0; games++) {
            const Pairing p = pairings[i];

            ck_assert(p.x != p.o && MAX(p.x, p.o) < _i && !busy[p.x] && !busy[p.o] &&
                      !field.met[p.x][p.o]);
            busy[p.x] = busy[p.o] = field.met[p.x][p.o] = field.met[p.o][p.x] = true;
            field.players[p.x].colour++;
            field.players[p.o].colour--;
        }
    }
    ck_assert_int_eq(games, _i * (_i - 1) / 2);
    for (int i = 0; i < _i; i++)
        ck_assert_int_le(ABS(field.players[i].colour), 1);
}

/* By trying every way. */
static bool can_avoid_repeats(const Field *field, uint32_t left, bool bye_left)
{
    if (left == 0)
        return true;
    const int a = g_bit_nth_lsf(left, -1);

    left &= ~(1U << a);
    for (int b = a + 1; b < field->count; b++)
        if (left >> b & 1 && !field->met[a][b] &&
            can_avoid_repeats(field, left & ~(1U << b), bye_left))
            return true;
    return bye_left && !field->players[a].had_bye && can_avoid_repeats(field, left, false);
}

static gint by_score(gconstpointer a, gconstpointer b, gpointer field)
{
    const Contender *players = ((const Field *)field)->players;

    return players[*(const int *)b].half_points - players[*(const int *)a].half_points;
}

/* With results at random. Returns the number of pairings and byes that came again. */
static int play_swiss_round(Field *field, int rounds_after, Rng *rng)
{
    const int count = field->count;
    int order[FIELD_MAX] = {0};
    Contender sorted[FIELD_MAX];
    uint8_t met[FIELD_MAX * FIELD_MAX];
    Pairing pairings[FIELD_MAX];
    uint64_t seated = 0;
    int repeats = 0;

    for (int i = 0; i < count; i++)
        order[i] = i;
    g_qsort_with_data(order, count, sizeof *order, by_score, field);
    for (int i = 0; i < count * count; i++) {
        sorted[i / count] = field->players[order[i / count]];
        met[i] = field->met[order[i / count]][order[i % count]];
    }
    const int paired = swiss_pair(sorted, count, met, rounds_after, pairings);
    for (const Pairing *p = pairings; p < pairings + paired; p++) {
        const int x = order[p->x];
        const int o = p->o == BYE ? x : order[p->o];
        const int score = x == o ? 2 : rng_below(rng, 3);

        seated |= UINT64_C(1) << x | UINT64_C(1) << o;
        repeats += x == o ? field->players[x].had_bye : field->met[x][o];
        field->met[x][o] = field->met[o][x] = x != o;
        field->players[x].had_bye |= x == o;
        field->players[x].half_points += score;
        field->players[o].half_points += 2 - score;
        field->players[x].colour++;
        field->players[o].colour--;
    }
    ck_assert(paired == (count + 1) / 2 && seated == (UINT64_C(1) << count) - 1);
    return repeats;
}

START_TEST(a_swiss_round_repeats_nothing_if_any_matching_avoids_it)
{
    Rng rng = {(uint64_t)_i};

    for (int trial = 0; trial < 300; trial++) {
        Field field = {.count = _i};

        for (int a = 0; a < _i; a++) {
            field.players[a] = (Contender){rng_below(&rng, 6), .had_bye = rng_below(&rng, 2)};
            for (int b = 0; b < a; b++)
                field.met[a][b] = field.met[b][a] = rng_below(&rng, 10) < 3 + trial % 6;
        }
        const bool possible = can_avoid_repeats(&field, (1U << _i) - 1, _i % 2);
        ck_assert((play_swiss_round(&field, 0, &rng) == 0) == possible);
    }
}

START_TEST(a_swiss_of_usual_length_repeats_nothing_and_balances_colours)
{
    const int rounds = MIN(systems_rounds(_i), 7);
    Field field = {.count = _i};
    Rng rng = {(uint64_t)_i};

    for (int round = 1; round <= rounds; round++)
        ck_assert_int_eq(play_swiss_round(&field, rounds - round, &rng), 0);
    for (int i = 0; i < _i; i++)
        ck_assert_int_le(ABS(field.players[i].colour), 3);
}

START_TEST(a_swiss_gives_no_third_colour_and_no_second_free_point_where_it_need_not)
{
    /* By score alone, the first two would meet, and the last would have the bye. */
    const Contender players[] = {
        {4, .colour = 2, .streak = 2},
        {4, .colour = 2, .streak = 2},
        {2, .colour = 0},
        {2, .colour = 0},
        {0, .had_free_point = true},
    };
    Pairing pairings[3];

    ck_assert_int_eq(swiss_pair(players, 5, (const uint8_t[25]){0}, 0, pairings), 3);
    for (const Pairing *p = pairings; p < pairings + 3; p++)
        ck_assert(p->o == BYE ? p->x != 4 : p->x > 1);
}

START_TEST(a_swiss_pairs_by_score)
{
    Contender players[8];
    Pairing pairings[4];

    for (int i = 0; i < 8; i++)
        players[i] = (Contender){.half_points = i < 2 ? 4 : i < 6 ? 2 : 0};
    ck_assert_int_eq(swiss_pair(players, 8, (const uint8_t[64]){0}, 0, pairings), 4);
    for (int i = 0; i < 4; i++)
        ck_assert_int_eq(players[pairings[i].x].half_points, players[pairings[i].o].half_points);
}

START_TEST(an_arena_pairs_all_who_are_free_but_not_twice_running)
{
    Contender players[FIELD_MAX];
    Pairing pairings[FIELD_MAX];

    for (int i = 0; i < _i; i++)
        players[i] = (Contender){.last_opponent = (i ^ 1) < _i ? i ^ 1 : BYE};
    ck_assert_int_eq(arena_pair(players, _i, false, pairings), _i / 2);
    ck_assert_int_eq(arena_pair(players, _i, true, pairings), _i == 2 ? 0 : _i / 2);
    for (int i = 0; i < _i / 2 && _i > 2; i++)
        ck_assert(pairings[i].x != (pairings[i].o ^ 1) && ABS(pairings[i].x - pairings[i].o) <= 5);
}

void add_systems_tests(TCase *tests)
{
    tcase_add_loop_test(tests, in_a_round_robin_all_meet_once_with_even_colours, 2, 32);
    tcase_add_loop_test(tests, a_swiss_round_repeats_nothing_if_any_matching_avoids_it, 2,
                        SEARCHED_MAX + 1);
    tcase_add_loop_test(tests, a_swiss_of_usual_length_repeats_nothing_and_balances_colours, 2, 42);
    tcase_add_loop_test(tests, an_arena_pairs_all_who_are_free_but_not_twice_running, 2, 12);
    tcase_add_test(tests, a_swiss_pairs_by_score);
    tcase_add_test(tests, a_swiss_gives_no_third_colour_and_no_second_free_point_where_it_need_not);
}
