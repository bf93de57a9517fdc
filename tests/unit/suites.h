/* Each file of tests adds its own to a case. */
#ifndef INAROW_TESTS_UNIT_SUITES_H
#define INAROW_TESTS_UNIT_SUITES_H

#include <check.h>

void add_board_tests(TCase *tests);
void add_reading_tests(TCase *tests);
void add_text_tests(TCase *tests);
void add_computer_tests(TCase *tests);
void add_network_tests(TCase *tests);
void add_play_tests(TCase *tests);
void add_time_tests(TCase *tests);
void add_correspondence_tests(TCase *tests);
void add_table_tests(TCase *tests);
void add_limit_tests(TCase *tests);
void add_store_tests(TCase *tests);
void add_damage_tests(TCase *tests);
void add_part_tests(TCase *tests);
void add_repeats_tests(TCase *tests);
void add_checkpoints_tests(TCase *tests);
void add_keys_tests(TCase *tests);
void add_shares_tests(TCase *tests);
void add_renju_tests(TCase *tests);
void add_openings_tests(TCase *tests);
void add_gomoku_tests(TCase *tests);
void add_formats_tests(TCase *tests);
void add_learning_tests(TCase *tests);
void add_frames_tests(TCase *tests);
void add_review_tests(TCase *tests);
void add_tournaments_tests(TCase *tests);
void add_relays_tests(TCase *tests);
void add_jobs_tests(TCase *tests);
void add_pool_tests(TCase *tests);
void add_systems_tests(TCase *tests);
void add_accounts_tests(TCase *tests);
void add_ratings_tests(TCase *tests);

#endif
