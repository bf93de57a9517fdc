/* The text form, as a person with netcat reads it. */
#include <string.h>

#include "common/base/text.h"
#include "tests/unit/talk.h"

static void expect_text(const RigClient *client, const char *text)
{
    ck_assert_msg(strstr(client->received->str, text), "wanted %s in %s", text,
                  client->received->str);
}

static RigClient *person(const char *lines)
{
    return send_line(skip(rig_connect(rig, 0)), "%s", lines);
}

START_TEST(the_text_form_draws_and_prompts_in_the_peers_language)
{
    RigClient *person = rig_connect(rig, 0);

    send_line(person, "play computer\n2 2");
    ck_assert_ptr_nonnull(
        strstr(person->received->str, "1     |   |\n   ---+---+---\n2     | * |\n"));
    ck_assert_ptr_nonnull(strstr(person->received->str, "come back with: resume "));
    ck_assert(g_str_has_suffix(person->received->str, "Your move as * (row col):\n"));
    send_line(person, "lang zh-tw");
    expect_text(send_line(skip(person), "2 2"), "已經有棋子");
    ask(skip(person), "'code':'occupied' 已經有棋子", "{'type':'move','row':2,'col':2}");
    ask(arrive(), "'code':'no_game' no game", "2 2");
}

START_TEST(each_reader_is_told_their_own_side_of_a_game)
{
    RigClient *x = person("play human @5b");

    expect_text(x, "in the room @5b.");
    RigClient *o = person("play human @5b");
    expect_text(x, "You are *.");
    expect_text(o, "You are #.");
    send_line(x, "resign");
    expect_text(x, "* resigned. You lose");
    expect_text(o, "* resigned. You win!\nType rematch, play @5b for a new game");
}

static const char *const MISTAKES[][2] = {
    {"help play", "Words for play"},
    {"play 0+5", "up to 1440 minutes"},
    {"play 4x4 gomoku", "\"gomoku\" clashes"},
    {"play chess", "such as hard"},
    {"join", "typed as: join GAME"},
    {"play computer\nbb", "such as 2 3"},
    {"play computer\n[2,3]", "type: format text"},
    {"play computer\n[2,3]\nformat text\n2 3", "You played 2 3."},
    {"SAY /hello", "you are in no game"},
};

START_TEST(a_mistake_is_answered_in_the_words_that_people_type)
{
    const RigClient *client = person(MISTAKES[_i][0]);

    expect_text(client, MISTAKES[_i][1]);
}

START_TEST(the_time_to_come_back_is_no_more_than_the_clock_allows)
{
    RigClient *x = person("play human 0.05+0");
    const RigClient *o = person("play human 0.05+0");

    drop(x);
    expect_text(o, "has 0:03 to come back");
}

static int column_of(const char *table, const char *line_part, const char *text)
{
    const char *start = g_strrstr_len(table, strstr(table, line_part) - table, "\n") + 1;
    g_autofree char *before = g_strndup(start, (size_t)(strstr(start, text) - start));

    return text_width(before);
}

START_TEST(names_and_chat_stay_text_and_columns_line_up)
{
    RigClient *talker = person("name 五子棋高手\nplay computer");

    person("name a\"\u2028You win!\nplay computer");
    const RigClient *reader = person("list");
    expect_text(reader, "\"a'?You win!\"");
    ck_assert_int_eq(column_of(reader->received->str, "五子棋", "the computer"),
                     column_of(reader->received->str, "You win", "the computer"));
    send_line(talker, "say hi%80s", "You win!");
    expect_text(talker, "] hi You win!\n");
}

void add_text_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, talk_set_up, talk_tear_down);
    tcase_add_test(tests, the_text_form_draws_and_prompts_in_the_peers_language);
    tcase_add_test(tests, each_reader_is_told_their_own_side_of_a_game);
    tcase_add_test(tests, the_time_to_come_back_is_no_more_than_the_clock_allows);
    tcase_add_test(tests, names_and_chat_stay_text_and_columns_line_up);
    tcase_add_loop_test(tests, a_mistake_is_answered_in_the_words_that_people_type, 0,
                        G_N_ELEMENTS(MISTAKES));
}
