/* The bytes that terminals send. */
#include <locale.h>
#include <string.h>

#include "client/base/keyboard.h"
#include "tests/unit/suites.h"

static const struct {
    const char *bytes;
    InputKind kind;
    gunichar character;
} KEYS[] = {
    {"\033[D", INPUT_LEFT, 0},
    {"\033OD", INPUT_LEFT, 0},
    {"\033Oq", INPUT_CHARACTER, '1'},
    {"\033OM", INPUT_ENTER, 0},
    {"棋", INPUT_CHARACTER, 0x68cb},
    {"\033[1;5D", INPUT_OTHER, 0},
    {"\033[[A", INPUT_OTHER, 0},
    {"\033y", INPUT_OTHER, 0},
    {"\033[<0;5;7M", INPUT_CLICK, 0},
    {"\033[<0;5;7m", INPUT_OTHER, 0},
    {"\033[M %'", INPUT_CLICK, 0},
    {"\033]11;rgb:d/d/d\033\\", INPUT_OTHER, 0},
    {"\033[200~r\ny\033[201~", INPUT_PASTE, 0},
};

START_TEST(a_key_is_one_input_however_its_bytes_arrive)
{
    InputReader reader;
    Input input = {.kind = INPUT_NONE};

    ck_assert(setlocale(LC_CTYPE, "C.UTF-8"));
    input_reader_init(&reader);
    for (const char *byte = KEYS[_i].bytes; *byte; byte++) {
        ck_assert_int_eq(input.kind, INPUT_NONE);
        g_string_append_c(reader.bytes, *byte);
        input = input_take(&reader, byte > KEYS[_i].bytes);
    }
    ck_assert_int_eq(input.kind, KEYS[_i].kind);
    ck_assert_int_eq(input.character, KEYS[_i].character);
    ck_assert(input.kind != INPUT_CLICK || (input.col == 4 && input.row == 6));
    ck_assert(input.kind != INPUT_PASTE || strcmp(input.text, "r\ny") == 0);
    ck_assert_uint_eq(reader.bytes->len, 0);
    input_reader_clear(&reader);
}

void add_keys_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_key_is_one_input_however_its_bytes_arrive, 0, G_N_ELEMENTS(KEYS));
}
