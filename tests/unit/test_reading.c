/* How the core reads lines: bad ones, odd ones, and typed ones. */
#include <string.h>

#include "common/protocol/request.h"
#include "tests/unit/talk.h"

static const char *const REFUSED[][2] = {
    {"{'type':'ping'", "bad_json"},
    {"{'type':'ping'} x", "bad_json"},
    {"{'type':'ping','a':'\xff'}", "bad_json"},
    {"{'type':'ping','a':'\\u12'}", "bad_json"},
    {"{'type':'ping','a':01}", "bad_json"},
    {"{'type':'ping','a':'\t'}", "bad_json"},
    {"[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]", "bad_json"},
    {"[1]", "bad_request"},
    {"{'type':7}", "bad_request"},
    {"{'type':'ping\\u0000x'}", "bad_request"},
    {"{'type':'ping','id':1.5}", "bad_request"},
    {"{'type':'ping','id':1000000000000000}", "bad_request"},
    {"{'type':'move','row':1,'row':2,'col':1}", "bad_request"},
    {"{'type':'move','row':1.5,'col':1}", "bad_request"},
    {"{'type':'move','row':'1','col':1}", "bad_request"},
    {"{'type':'move','row':1,'col':4294967297}", "out_of_range"},
    {"{'type':'move','row':1,'col':1,'ply':4294967296}", "stale_ply"},
    {"{'type':'move','row':1,'col':1,'game':'other'}", "no_game"},
    {"{'type':'hello','name':'a\\u202eb'}", "bad_request"},
    {"{'type':'hello','lang':'fr'}", "bad_request"},
    {"{'type':'say','text':'\\u001b[2J'}", "bad_request"},
    {"{'type':'play','clock':{'base_ms':99}}", "bad_request"},
    {"{'type':'play','room':'a b'}", "bad_request"},
    {"{'type':'dance'}", "unknown_type"},
    {"dance", "unknown_type"},
    {"1 2 3", "bad_request"},
    {"1.5 2", "bad_request"},
    {"play 26x3", "bad_request"},
    {"play first second", "bad_request"},
    {"resign now", "bad_request"},
    {"\xff\xfe", "bad_request"},
    {"play", "already_playing"},
};

START_TEST(a_bad_line_gets_one_error_and_changes_nothing)
{
    const Pair pair = pair_up("human");

    ask(pair.x, "'type':'error' message", "%s", REFUSED[_i][0]);
    ck_assert_str_eq(last_field("code"), REFUSED[_i][1]);
    expect_nothing(pair.x);
    expect_nothing(pair.o);
    ask(pair.x, "'ply':0 'status':'playing'", "board");
}

START_TEST(a_long_line_is_refused_once_and_at_once)
{
    RigClient *client = arrive();
    g_autofree char *filler = g_strnfill(REQUEST_BYTES_MAX + 1, 'a');

    rig_send(client, filler, strlen(filler));
    rig_run(rig);
    expect(client, "line_too_long 4096");
    send_line(client, "%s%s\nping", filler, filler);
    expect(client, "'type':'pong'");
    ask(client, "'type':'pong'", "{'type':'ping','a':'%.*s'}\r", REQUEST_BYTES_MAX - 22, filler);
}

START_TEST(lines_may_be_split_anywhere_and_end_in_any_way)
{
    static const char stream[] = "\xef\xbb\xbf {\"type\":\"ping\",\"id\":\"\xc3\xa9\"} "
                                 "\r\n\r\n{\"type\":\"ping\"}\0x\n{\"type\":\"ping\",\"id\":2}\r\0{"
                                 "\"type\":\"ping\",\"id\":3}";

    for (size_t cut = 0; cut < sizeof stream; cut++) {
        RigClient *client = arrive();

        rig_send(client, stream, cut);
        rig_run(rig);
        rig_send(client, stream + cut, sizeof stream - 1 - cut);
        rig_end_input(client);
        rig_run(rig);
        expect(client, "pong 'id':'\xc3\xa9'");
        expect(client, "bad_json");
        expect(client, "pong 'id':2");
        expect(client, "pong 'id':3");
        ck_assert_ptr_null(client->peer);
    }
}

static const char *const SAME_MOVE[] = {"2 3",
                                        "2,3",
                                        " (2, 3) ",
                                        "MOVE 2\t3",
                                        "23",
                                        "２，３",
                                        "２\u3000３",
                                        "２３",
                                        "1\b2 3",
                                        "棋\x7f"
                                        "2 3",
                                        "[\b2 3",
                                        "resign\x15"
                                        "2 3",
                                        "2\xff\xf1 3",
                                        "2 \xff\xfb\x1f"
                                        "3",
                                        "2 4\xff\xf7"
                                        "3",
                                        "\xff\xfa\x18 ansi\xff\xf0"
                                        "2 3",
                                        "\x04\xff\xfe\x01\xff\xf1 2 3",
                                        "{'type':'move','row':2.0,'col':3,'ply':null,'extra':[]}"};

START_TEST(a_move_may_be_typed_in_many_ways)
{
    ask(pair_up("human").x, "'last':[2,3]", "%s", SAME_MOVE[_i]);
}

START_TEST(the_words_of_play_come_in_any_order)
{
    ask(arrive(),
        "'you':'o' 'rows':7,'cols':6,'k':4,'variant':'misere' 'computer':'easy' 'x':180000 "
        "'increment_ms':2000",
        "Play 3+2 SECOND misere 7x6x4 easy @Club");
    ask(arrive(), "'rows':15,'cols':15,'k':5", "play computer gomoku");
    ask(arrive(), "'type':'waiting'", "1");
    ask(arrive(), "'reason':'quit'", "0");
}

START_TEST(a_lone_cr_ends_a_typed_line_but_not_json)
{
    static const char lines[] = "ping\rping\r\0ping\r\n{\"type\":\r\"ping\"}\nping\r";

    for (size_t cut = 0; cut < sizeof lines; cut++) {
        RigClient *client = arrive();

        rig_send(client, lines, cut);
        rig_run(rig);
        rig_send(client, lines + cut, sizeof lines - 1 - cut);
        rig_run(rig);
        expect_only(client, "pong pong pong pong pong");
    }
}

START_TEST(tic_tac_toe_has_its_name)
{
    static const char *const names[] = {"tic-tac-toe", "TicTacToe", "tic tac toe"};

    ask(arrive(), "'rows':3,'cols':3,'k':3", "play %s computer", names[_i]);
}

START_TEST(every_request_has_a_handler)
{
    for (const RequestSpec *spec = REQUESTS; spec->type; spec++)
        ask(arrive(), "'id':1 !unknown_type",
            "{'type':'%s','id':1,'row':1,'col':1,'text':'a','game':'a','token':'a'}", spec->type);
}

void add_reading_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, talk_set_up, talk_tear_down);
    tcase_add_loop_test(tests, a_bad_line_gets_one_error_and_changes_nothing, 0,
                        G_N_ELEMENTS(REFUSED));
    tcase_add_test(tests, a_long_line_is_refused_once_and_at_once);
    tcase_add_test(tests, lines_may_be_split_anywhere_and_end_in_any_way);
    tcase_add_loop_test(tests, a_move_may_be_typed_in_many_ways, 0, G_N_ELEMENTS(SAME_MOVE));
    tcase_add_test(tests, the_words_of_play_come_in_any_order);
    tcase_add_test(tests, a_lone_cr_ends_a_typed_line_but_not_json);
    tcase_add_loop_test(tests, tic_tac_toe_has_its_name, 0, 3);
    tcase_add_test(tests, every_request_has_a_handler);
}
