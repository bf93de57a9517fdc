/* SGF, PSQ and JSON files. */
#include <string.h>

#include "common/formats/encoding.h"
#include "common/formats/records.h"
#include "tests/unit/suites.h"

typedef struct {
    Record last;
    int count;
    bool warned;
    char error[200];
    char json[2000]; /* the last game */
    char sgf[2000];
} Found;

static bool keep(void *context, const FoundGame *game)
{
    Found *found = context;
    g_autoptr(GString) text = g_string_new(NULL);

    found->last = game->record;
    found->count++;
    found->warned |= game->warning != NULL;
    records_write(text, &game->record, game->tree, FILE_JSON);
    g_strlcpy(found->json, text->str, sizeof found->json);
    records_write(g_string_truncate(text, 0), &game->record, game->tree, FILE_SGF);
    g_strlcpy(found->sgf, text->str, sizeof found->sgf);
    return true;
}

static Found read_bytes(const char *bytes, size_t length, const char *encoding)
{
    g_autoptr(GError) error = NULL;
    Found found = {0};

    records_read_bytes(bytes, length, &(FileReading){keep, &found, .encoding = encoding}, &error);
    g_strlcpy(found.error, error ? error->message : "", sizeof found.error);
    return found;
}

static Found read_text(const char *text)
{
    return read_bytes(text, strlen(text), NULL);
}

START_TEST(what_is_written_is_read_in_any_encoding_and_line_end)
{
    static const char *const charsets[] = {"UTF-8", "UTF-16", "UTF-16BE", "GB18030"};
    Record record = read_text("(;GM[4]SZ[15]RU[4]RE[W+R];B[hh];W[ao];B[oa])").last;
    g_autoptr(GString) text = g_string_new(NULL);
    size_t size = 0;

    strcpy(record.game.players[SIDE_X].name, "五子棋 ]\\;B[aa]:");
    records_write(text, &record, NULL, (FileFormat)(_i % 3));
    g_string_replace(text, "CA[UTF-8]", "", 1);
    g_string_replace(text, "\r", "", 0);
    g_string_replace(text, "\n", _i % 2 ? "\r\n" : "\r", 0);
    g_autofree char *bytes = g_convert(text->str, -1, charsets[_i / 3], "UTF-8", NULL, &size, NULL);
    const Found found = read_bytes(bytes, size, _i < 6 ? NULL : charsets[_i / 3]);
    ck_assert_str_eq(found.error, "");
    ck_assert(found.count == 1 && !found.warned && found.last.game.ply == 3 &&
              found.last.game.rules.variant == VARIANT_RENJU);
    ck_assert(found.last.moves[0] == 112 && found.last.moves[1] == 210 &&
              found.last.moves[2] == 14);
    ck_assert_int_eq(found.last.result.winner, SIDE_O);
    ck_assert_str_eq(found.last.game.players[SIDE_X].name, record.game.players[SIDE_X].name);
}

START_TEST(the_main_line_of_each_game_is_read_as_far_as_it_is_legal)
{
    Found found = read_text("\ufeff(;GM[4];B[aa])\n(;GM[4]SZ[9];B[aa](;W[bb];B[cc])(;W[dd]))");

    ck_assert(found.count == 2 && found.last.game.ply == 3 && found.last.game.rules.rows == 9 &&
              !found.warned);
    found = read_text("Piskvorky 20x20, 11:11, 0\n10,11,250\n1,1,5\n10,11,7\n2,2,9\n");
    ck_assert(found.warned && found.last.game.ply == 2 && found.last.times_ms[0] == 250);
    ck_assert_int_eq(found.last.moves[0], 10 * 20 + 9);
}

START_TEST(a_file_past_a_limit_or_of_another_kind_is_refused)
{
    g_autofree char *large = g_strnfill(2 * RECORDS_GAME_BYTES_MAX, ' ');
    g_autoptr(GString) deep = g_string_new(NULL);

    for (int i = 0; i < 2000; i++)
        g_string_append(deep, "(;");
    ck_assert_str_eq(read_text(large).error, "one of its games is larger than the limit of 8 MiB");
    ck_assert_str_eq(read_text(deep->str).error, "its variations are nested deeper than 1000");
    ck_assert_str_eq(
        read_text("hello").error,
        "it is no SGF, PSQ, RIF, RenLib or JSON file, and no list of moves such as h8 i9 j7");
    ck_assert_int_eq(read_text("(;GM[4]SZ[99];B[aa])").count, 0);
}

START_TEST(brackets_in_unreadable_text_cost_no_move)
{
    static const char *const comments[] = {"\x95\x5d\x89\xbf(\x8d\x95)\x82\xcd", "caf\xe9\\] (ok) ",
                                           "ход\\] (ok) \xff", "\xb3\x5c", "\xe9 a\\];B[aa\\]"};
    g_autofree char *file =
        g_strdup_printf("(;GM[4]SZ[15]PB[a]C[%s];B[hh];W[ii];B[hi])", comments[_i]);

    ck_assert_int_eq(read_bytes(file, strlen(file), NULL).last.game.ply, 3);
}
END_TEST

START_TEST(only_the_property_declares_an_encoding_and_each_game_has_its_own)
{
    static const char *const files[] = {
        "(;CA[ISO-8859-1]PB[\xe9];B[hh])\n(;PB[Иван]CA[UTF-8];B[hh])",
        "(;C[ORCA[latin1\\] x]PB[Иван];B[hh])", "(;CA [windows-1251]PB[\xc8\xe2\xe0\xed];B[hh])"};
    bool garbled = true;
    g_autofree char *declared = NULL;
    g_autofree char *text =
        encoding_decode(files[_i], strlen(files[_i]), NULL, &declared, &garbled);
    g_autofree char *ascii = NULL;

    ck_assert(!garbled && strstr(text, "PB[Иван]"));
    ascii = encoding_decode("(;CA[ANSI])", 11, NULL, &declared, &garbled);
    ck_assert(!garbled && strcmp(ascii, "(;CA[ANSI])") == 0);
}
END_TEST

START_TEST(an_encoding_is_never_guessed)
{
    /* The last characters of the two Asian names end in a backslash. */
    static const char *const names[][2] = {{"WINDOWS-1251", "Иванов"},
                                           {"WINDOWS-1250", "Dvořák"},
                                           {"BIG5", "許功"},
                                           {"SHIFT_JIS", "山田能"}};
    const char *encoding = names[_i][0];
    g_autofree char *name = g_convert(names[_i][1], -1, encoding, "UTF-8", NULL, NULL, NULL);
    g_autofree char *bare = g_strdup_printf("(;GM[4]SZ[15]PB[%s];B[hh];W[ii])", name);
    g_autofree char *declared = g_strdup_printf("(;GM[4]CA[%s]PB[%s];B[hh])", encoding, name);
    const Found unread = read_text(bare);
    const Found named = read_bytes(bare, strlen(bare), encoding);

    ck_assert(unread.warned && unread.last.game.ply == 2 && !named.warned);
    ck_assert_str_eq(named.last.game.players[SIDE_X].name, names[_i][1]);
    const Found by_itself = read_text(declared);
    ck_assert_str_eq(by_itself.last.game.players[SIDE_X].name, names[_i][1]);
}

#define HEAD "(;GM[4]SZ[15]"
#define PSQ_MOVES "8,8,5\r\n9,7,6\r\n10,9,7\r\nada\r\nbob\r\n"
#define H8_I9_J7 "\"moves\":[[8,8],[7,9],[9,10]]"

/* A file, and a part of the record or the error that it gives. */
static const char *const READINGS[][2] = {
    {HEAD "AB[hh][ig]AW[gi][gh]PL[W])", "\"turn\":\"o\"},\"moves\":[]"},
    {HEAD "AB[hh][ig]AW[gi][gh])", "\"moves\":[[8,8],[9,7],[7,9],[8,7]],\"setup\":4"},
    {HEAD "AB[hh][ig][jh][aa]AW[ii];AE[aa])", "\"board\":[\"...............\""},
    {HEAD "AB[hh][ig][jh]AW[ii])", "\"........x......\",\".......x.x.....\",\"........o......\""},
    {HEAD ";B[hh];W[ig];AE[ig]AB[aa];W[bb])", "\"turn\":\"o\"},\"moves\":[[2,2]]"},
    {HEAD "TM[300];B[hh]BL[290];WL[280]W[hi])", "\"times_ms\":[10000,20000]"},
    {HEAD "TM[300])", "\"base_ms\":300000"},
    {HEAD "RE[W+];B[hh])", "\"winner\":\"o\",\"reason\":\"unknown\""},
    {HEAD "RE[0];B[hh])", "\"winner\":null,\"reason\":\"unknown\""},
    {HEAD "RE[B+Time];B[hh])", "\"reason\":\"timeout\""},
    {HEAD "DT[2024年04月25日])", "\"started\":\"2024-04-25T"},
    {HEAD "PB[ada[3d]]PW[bob];B[hh])", "\"name\":\"ada[3d]\""},
    {HEAD ";B[hh]C[see [1] (or not];W[ig];B[ji])", H8_I9_J7},
    {HEAD "RU[Taraguchi-10];B[hh];W[hg];B[ih];W[gh];B[gg];W[fi];B[];W[tt])",
     "\"reason\":\"passed\""},
    {HEAD "IR[15x15x5 swap2]IW[hard]IO[W];B[hh])", "\"computer\":\"hard\""},
    {HEAD "IR[15x15x5 swap2]IW[hard]IO[W];B[hh])", "\"opener\":\"o\""},
    {HEAD ";B[hh]C[5ms\na \\] b](;W[ig];B[ji])(;W[hg]C[side](;B[aa])(;B[bb])))",
     "\"comments\":{\"1\":\"a ] "
     "b\"},\"variations\":[{\"ply\":1,\"moves\":[[7,8],[1,1]]},{\"ply\":1,\"moves\":[[7,8],[2,2]]}]"
     ",\"variation_comments\":[{\"2\":\"side\"},{}]"},
    {"(;GM[1]SZ[19]KM[6.5]RU[Japanese]RE[W+37.5];B[pd];W[dp])", "a game of Go"},
    {"(;GM[1]SZ[19]KM[6.5]RE[W+R];B[pd];W[dp])", "a game of Go"},
    {"(;GM[1]SZ[15]KM[6.5]RU[Japanese];B[hh];W[ig];B[ji])", H8_I9_J7},
    {"Piskvorky 15x15, 7:7, 1\r\n" PSQ_MOVES "-1\r\n", "\"x\":{\"name\":\"bob\""},
    {"Piskvorky 15x15, 7:7, 0\r\n" PSQ_MOVES "15\r\n", "\"winner\":\"x\",\"reason\":\"timeout\""},
    {"Piskvorky 15x15, 7:7, 0\r\n" PSQ_MOVES "-1\r\n2,Caro\r\n",
     "\"winner\":\"o\",\"reason\":\"unknown\""},
    {"h8i9j7", H8_I9_J7},
    {"h8\ni9\nj7\n", H8_I9_J7},
    {"1\th8\ti9\n2\tj7. ½-½", H8_I9_J7},
    {"h8 i9 pass j7", "\"moves\":[[8,8],[7,9],null,[9,10]]"},
    {HEAD "RU[Renju];B[hh];W[];B[ii])", "\"moves\":[[8,8],null,[9,9]]"},
    {HEAD "DT[25.04.2024])", "\"started\":\"2024-04-25T"},
    {"(;GM[1]SZ[15]RE[B+2]RU[Japanese];B[hh];W[ig];B[ji])", H8_I9_J7},
    {"(;GM[1]SZ[19]RE[W+37.5];B[pd])" HEAD ";B[hh];W[ig];B[ji])", H8_I9_J7},
    {"-4,-9, -5,-8, -5,-9", "\"rows\":20"},
    {"8,8 9,9 7,7", "could be rows and columns"},
    {"<d><rule id='1' name='Gomoku - Pro'/><game rule='1'><move>h8</move></game></d>",
     "\"opening\":\"pro\""},
    {"\ufeff１．Ｈ８　I9\r\n2. j7 1-0\r\n\r\n", H8_I9_J7},
    {"0,0, 1,-1, 2,1\r\n", H8_I9_J7},
    {"a1 s19", "\"rows\":19"},
    {"h8 i9\nh8 oops", "in line 2, \"oops\" is no move"},
    {"<database><rules><rule id='1' name='Soosyrv-8'/></rules><games><game rule='1' "
     "bresult='0.5'><move>h8 i9\nj7</move></game></games></database>",
     "\"opening\":\"soosyrv8\""},
    {"<?xml version='1.0' encoding='windows-1257'?><d><player id='7' name='A' surname='\xd5un "
     "&amp; Co'/><game black='7'/></d>",
     "A Õun & Co"},
    {"<database><game></database>", "its XML is damaged"},
    {"\xffRenLib\xff\x03\x01\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\x78\x10\x69\x80\x8a\x40\x68"
     "\x40",
     "\"variations\":[{\"ply\":1,\"moves\":[[7,8]]}]"},
    {"{\"type\":\"record\",\"game\":\"a\",\"status\":\"over\",\"rules\":{\"rows\":3,\"cols\":3,"
     "\"k\":3},\"moves\":[[1,1],[1,1]]}",
     "\"moves\" is missing, wrong"},
    {"{\"type\":\"record\",\"game\":\"a\",\"status\":\"over\"}", "\"rules\" is missing, wrong"},
};

START_TEST(a_file_gives_what_it_says_and_keeps_it_through_our_own_formats)
{
    const Found found = read_text(READINGS[_i][0]);
    const char *outcome = *found.error ? found.error : found.json;

    ck_assert_msg(strstr(outcome, READINGS[_i][1]), "%s", outcome);
    if (*found.error)
        return;
    const Found again[] = {read_text(found.sgf), read_text(found.json)};
    ck_assert_str_eq(again[0].json, found.json);
    ck_assert_str_eq(again[1].json, found.json);
}
END_TEST

START_TEST(no_game_is_lost_where_a_long_file_is_cut_into_parts)
{
    static const char *const games[][3] = {
        {"", HEAD "PB[五\\]];B[hh]C[(];W[ig];B[ji])\n", ""},
        {"", "Piskvorky 15x15, 7:7, 0\r\n" PSQ_MOVES "-1\r\n", ""},
        {"", "1. h8 i9           \r\n2. j7              \r\n", ""},
        {"<d>", "<game><move>h8 i9 j7</move></game>", "</d>"},
        {"",
         "{\"type\":\"record\",\"game\":\"a\",\"status\":\"playing\",\"x\":\"}\",\"rules\":{"
         "\"rows\":15,\"cols\":15,\"k\":5}," H8_I9_J7 "}",
         ""},
    };
    const char *const *game = games[_i / 2];
    g_autoptr(GString) text = g_string_new(game[0]);
    int count = 0;
    size_t size = 0;

    for (; text->len < 300000; count++)
        g_string_append(text, game[1]);
    g_autofree char *bytes = g_convert(g_string_append(text, game[2])->str, -1,
                                       _i % 2 ? "UTF-16" : "UTF-8", "UTF-8", NULL, &size, NULL);
    const Found found = read_bytes(bytes, size, NULL);
    ck_assert_str_eq(found.error, "");
    ck_assert(found.count == count && !found.warned && found.last.game.ply == 3);
}
END_TEST

void add_formats_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_encoding_is_never_guessed, 0, 4);
    tcase_add_loop_test(tests, a_file_gives_what_it_says_and_keeps_it_through_our_own_formats, 0,
                        G_N_ELEMENTS(READINGS));
    tcase_add_loop_test(tests, no_game_is_lost_where_a_long_file_is_cut_into_parts, 0, 10);
    tcase_add_loop_test(tests, brackets_in_unreadable_text_cost_no_move, 0, 5);
    tcase_add_loop_test(tests, only_the_property_declares_an_encoding_and_each_game_has_its_own, 0,
                        3);
    tcase_add_loop_test(tests, what_is_written_is_read_in_any_encoding_and_line_end, 0, 12);
    tcase_add_test(tests, the_main_line_of_each_game_is_read_as_far_as_it_is_legal);
    tcase_add_test(tests, a_file_past_a_limit_or_of_another_kind_is_refused);
}
