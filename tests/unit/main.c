#include <glib.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/unit/suites.h"

enum { TIMEOUT_SECONDS = 120 };

static bool inside_a_test;

/* Check would count a test that calls exit(0) as passed. */
static void refuse_early_exit(void)
{
    if (inside_a_test)
        _exit(EXIT_FAILURE);
}

static void enter_test(void)
{
    inside_a_test = true;
}

static void leave_test(void)
{
    inside_a_test = false;
}

int main(void)
{
    static const struct {
        const char *name;
        void (*add)(TCase *tests);
    } cases[] = {
        {"board", add_board_tests},
        {"reading", add_reading_tests},
        {"computer", add_computer_tests},
        {"network", add_network_tests},
        {"play", add_play_tests},
        {"time", add_time_tests},
        {"table", add_table_tests},
        {"limits", add_limit_tests},
        {"store", add_store_tests},
        {"parts", add_part_tests},
        {"text", add_text_tests},
        {"damage", add_damage_tests},
        {"repeats", add_repeats_tests},
        {"checkpoints", add_checkpoints_tests},
        {"keys", add_keys_tests},
        {"shares", add_shares_tests},
        {"renju", add_renju_tests},
        {"gomoku", add_gomoku_tests},
        {"openings", add_openings_tests},
        {"formats", add_formats_tests},
        {"learning", add_learning_tests},
        {"correspondence", add_correspondence_tests},
        {"frames", add_frames_tests},
        {"review", add_review_tests},
        {"tournaments", add_tournaments_tests},
        {"relays", add_relays_tests},
        {"jobs", add_jobs_tests},
        {"pool", add_pool_tests},
        {"systems", add_systems_tests},
        {"accounts", add_accounts_tests},
        {"ratings", add_ratings_tests},
    };
    Suite *suite = suite_create("inarow");

    atexit(refuse_early_exit);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        TCase *tests = tcase_create(cases[i].name);
        tcase_set_timeout(tests, TIMEOUT_SECONDS);
        tcase_add_checked_fixture(tests, enter_test, leave_test);
        cases[i].add(tests);
        suite_add_tcase(suite, tests);
    }
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    /* A mistyped CK_RUN_CASE runs nothing, which is no success. */
    const bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
