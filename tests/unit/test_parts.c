/* Small parts that are simplest to test alone. */
#include <math.h>
#include <string.h>

#include "client/bridge/score.h"
#include "common/base/endpoint.h"
#include "common/base/rng.h"
#include "common/protocol/message.h"
#include "server/base/deadline.h"
#include "server/base/ids.h"
#include "server/system/run_clock.h"
#include "tests/unit/pattern.h"
#include "tests/unit/suites.h"

START_TEST(deadlines_come_out_in_order)
{
    g_autoptr(GPtrArray) heap = g_ptr_array_new();
    Deadline deadlines[100] = {0};
    Rng rng = {1};
    Millis previous = 0;
    int left = 0;

    for (int i = 0; i < 1000; i++) {
        Deadline *deadline = &deadlines[rng_below(&rng, 100)];
        left -= deadline->slot > 0;
        if (i % 3 == 0)
            deadline_cancel(heap, deadline);
        else
            deadline_set(heap, deadline, rng_below(&rng, 1000));
        left += deadline->slot > 0;
    }
    for (Deadline *first; (first = deadline_first(heap)); left--) {
        ck_assert_int_ge(first->at, previous);
        previous = first->at;
        deadline_cancel(heap, first);
    }
    ck_assert_int_eq(left, 0);
}

START_TEST(ids_lead_back_to_their_serials_and_have_no_look_alikes)
{
    const IdAllocator allocator = {.key = {7}};
    char id[ID_LENGTH + 1];
    char other[ID_LENGTH + 1];

    for (Serial serial = 1; serial < INT64_C(800000000000); serial += serial / 8 + 1) {
        ids_id(&allocator, serial, id);
        ids_id(&(IdAllocator){.key = {8}}, serial, other);
        ck_assert_int_eq(ids_serial(&allocator, id), serial);
        ck_assert_ptr_null(strpbrk(id, "01ilo"));
        ck_assert_str_ne(id, other);
    }
}

static Endpoint at(const char *ip)
{
    Prefix prefix;

    ck_assert(prefix_parse(ip, &prefix));
    return (Endpoint){prefix.ip, 0};
}

START_TEST(prefixes_and_origins_group_addresses)
{
    const Endpoint endpoints[] = {at("10.15.0.1"), at("10.16.0.1"), at("2001:db8::1"),
                                  at("2001:db8::ffff:2"), at("2001:db8:0:1::1")};
    Prefix keys[G_N_ELEMENTS(endpoints)];
    Prefix prefix;

    ck_assert(!prefix_parse("10.0.0.0/33", &prefix));
    ck_assert(prefix_parse("10.0.0.0/12", &prefix));
    for (size_t i = 0; i < G_N_ELEMENTS(endpoints); i++) {
        ck_assert_int_eq(prefix_covers(&prefix, &endpoints[i]), i == 0);
        keys[i] = endpoint_network(&endpoints[i]);
        ck_assert(i == 0 || prefix_equal(&keys[i], &keys[i - 1]) == (i == 3));
    }
}

#define STATE_START                                                                                \
    "{'type':'state','game':'abc','status':'playing','turn':'x','rules':{'rows':3,'cols':3,'k':3," \
    "'variant':'"                                                                                  \
    "freestyle'},"

static const char *const UNSOUND[] = {
    STATE_START "'board':['...','...']}",
    STATE_START "'board':['....','...','...']}",
    STATE_START "'board':['..\\u001b','...','...']}",
    STATE_START "'board':['...','...','...'],'ply':1000}",
    STATE_START "'board':['...','...','...'],'result':{'reason':'line','line':[[4,4]]}}",
    "{'type':'waiting','game':'../../x'}",
    "{'type':'welcome','protocol':2}",
};

static bool decode_quoted(Decoded *decoded, const char *text)
{
    g_autofree char *line = g_strdelimit(g_strdup(text), "'", '"');

    return decode_line(decoded, line, strlen(line));
}

START_TEST(the_client_refuses_an_unsound_message)
{
    g_auto(Decoded) decoded = {0};

    ck_assert(!decode_quoted(&decoded, UNSOUND[_i]));
}

START_TEST(the_client_disarms_a_servers_text)
{
    g_auto(Decoded) decoded = {0};

    ck_assert(decode_quoted(
        &decoded, STATE_START
        "'board':['...','...','...'],'players':{'x':{'name':'a\\u001b[2J\\u009b\\u202e棋'}}}"));
    ck_assert_str_eq(decoded.message.state.game.players[SIDE_X].name, "a?[2J??棋");
}

START_TEST(elo_comes_with_an_honest_interval)
{
    const Elo elo = score_elo(&(Score){75, 0, .losses = 25});
    const Elo sweep = score_elo(&(Score){.wins = 10});

    ck_assert_double_eq_tol(elo.difference, 190.8, 0.1);
    ck_assert_double_eq_tol(elo.low, 112.9, 0.5);
    ck_assert_double_eq_tol(elo.high, 268.8, 0.5);
    ck_assert(isinf(sweep.difference) && isfinite(sweep.low));
}

static const char *const PATTERNS[][2] = {
    {"'ply':10 'k':3,'rows':4 occupied !taken2", NULL},
    {"'ply':1", "\"ply\":1"},
    {"'k':3,'ply':10", "\"k\":3,\"ply\":10"},
    {"occ", "occ"},
    {"!'k':3", "!\"k\":3"},
};

START_TEST(a_pattern_compares_whole_values)
{
    g_autofree char *mismatch = pattern_mismatch(
        PATTERNS[_i][0], "{\"ply\":10,\"rules\":{\"rows\":4,\"k\":3},\"code\":\"occupied\"}");

    ck_assert_pstr_eq(mismatch, PATTERNS[_i][1]);
}

START_TEST(a_stall_counts_as_one_beat_and_only_while_games_run)
{
    RunClock clock = {0};

    ck_assert_int_eq(run_clock_read(&clock, 5000, 0), 5000);
    ck_assert_int_eq(run_clock_read(&clock, 5100, RUN_CLOCK_BEAT_MS), 5100);
    ck_assert_int_eq(run_clock_read(&clock, 8100, RUN_CLOCK_BEAT_MS), 5100 + RUN_CLOCK_BEAT_MS);
    ck_assert_int_eq(run_clock_read(&clock, 8110, RUN_CLOCK_BEAT_MS), 5110 + RUN_CLOCK_BEAT_MS);
}

void add_part_tests(TCase *tests)
{
    tcase_add_test(tests, deadlines_come_out_in_order);
    tcase_add_test(tests, ids_lead_back_to_their_serials_and_have_no_look_alikes);
    tcase_add_test(tests, prefixes_and_origins_group_addresses);
    tcase_add_loop_test(tests, the_client_refuses_an_unsound_message, 0, G_N_ELEMENTS(UNSOUND));
    tcase_add_test(tests, the_client_disarms_a_servers_text);
    tcase_add_test(tests, elo_comes_with_an_honest_interval);
    tcase_add_loop_test(tests, a_pattern_compares_whole_values, 0, G_N_ELEMENTS(PATTERNS));
    tcase_add_test(tests, a_stall_counts_as_one_beat_and_only_while_games_run);
}
