/* SGF, PSQ and JSON files. */
#include <string.h>

#include "common/formats/records.h"
#include "tests/unit/suites.h"

typedef struct {
    Record last;
    int count;
    bool warned;
    char error[200];
} Found;

static bool keep(void *context, const Record *record, const char *warning)
{
    Found *found = context;

    found->last = *record;
    found->count++;
    found->warned |= warning != NULL;
    return true;
}

static Found read_bytes(const char *bytes, size_t length, const char *encoding)
{
    g_autoptr(GError) error = NULL;
    Found found = {0};

    records_read(&(GameFile){bytes, length, encoding}, LANG_ENGLISH, keep, &found, &error);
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
    records_write(text, &record, (FileFormat)(_i % 3));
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
    g_autofree char *large = g_strnfill(RECORDS_BYTES_MAX + 1, ' ');
    g_autoptr(GString) deep = g_string_new(NULL);

    for (int i = 0; i < 2000; i++)
        g_string_append(deep, "(;");
    ck_assert_str_eq(read_text(large).error, "it is larger than the limit of 8 MiB");
    ck_assert_str_eq(read_text(deep->str).error, "its variations are nested deeper than 1000");
    ck_assert_str_eq(read_text("hello").error, "it is no SGF, PSQ or JSON record");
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
    g_autofree char *text =
        encoding_decode(&(GameFile){files[_i], strlen(files[_i]), NULL}, &garbled);
    g_autofree char *ascii = NULL;

    ck_assert(!garbled && strstr(text, "PB[Иван]"));
    ascii = encoding_decode(&(GameFile){"(;CA[ANSI])", 11, NULL}, &garbled);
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

void add_formats_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_encoding_is_never_guessed, 0, 4);
    tcase_add_loop_test(tests, brackets_in_unreadable_text_cost_no_move, 0, 5);
    tcase_add_loop_test(tests, only_the_property_declares_an_encoding_and_each_game_has_its_own, 0,
                        3);
    tcase_add_loop_test(tests, what_is_written_is_read_in_any_encoding_and_line_end, 0, 12);
    tcase_add_test(tests, the_main_line_of_each_game_is_read_as_far_as_it_is_legal);
    tcase_add_test(tests, a_file_past_a_limit_or_of_another_kind_is_refused);
}
