#include "client/base/keyboard.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum {
    CONTROL_U = 21,
    ESCAPE = 27,
    DELETE = 127,
    SEQUENCE_MAX = 4096,
    OLD_MOUSE_LENGTH = 6,
    OLD_MOUSE_BASE = 32,
};

#define PASTE_BEGIN "\033[200~"
#define PASTE_END "\033[201~"

/* What follows ESC. */
static const struct {
    const char *sequence;
    InputKind kind;
} KEYS[] = {
    {"[A", INPUT_UP},    {"OA", INPUT_UP},    {"[B", INPUT_DOWN},  {"OB", INPUT_DOWN},
    {"[C", INPUT_RIGHT}, {"OC", INPUT_RIGHT}, {"[D", INPUT_LEFT},  {"OD", INPUT_LEFT},
    {"[H", INPUT_HOME},  {"OH", INPUT_HOME},  {"[1~", INPUT_HOME}, {"[7~", INPUT_HOME},
    {"[F", INPUT_END},   {"OF", INPUT_END},   {"[4~", INPUT_END},  {"[8~", INPUT_END},
    {"OM", INPUT_ENTER},
};

void input_reader_init(InputReader *reader)
{
    *reader = (InputReader){g_string_new(NULL), g_string_new(NULL), false};
}

void input_reader_clear(InputReader *reader)
{
    g_string_free(reader->bytes, TRUE);
    g_string_free(reader->paste, TRUE);
}

/* Of a terminal's answer to a query, which runs to BEL or ESC \. */
static size_t string_length(const char *bytes, size_t length)
{
    for (size_t at = 2; at < length; at++)
        if (bytes[at] == '\a' || bytes[at] == '\r' || bytes[at] == '\n' ||
            (bytes[at] == '\\' && bytes[at - 1] == ESCAPE))
            return at + 1;
    return 0;
}

/* Of the sequence that starts with ESC and at least one more byte; 0 while it is not whole. */
static size_t sequence_length(const char *bytes, size_t length)
{
    if (bytes[1] == ESCAPE)
        return 1;
    if (bytes[1] == ']' || bytes[1] == 'P' || bytes[1] == '_')
        return string_length(bytes, length);
    if (bytes[1] != '[' && bytes[1] != 'O')
        return 2;
    if (g_str_has_prefix(bytes + 1, "[M"))
        return length >= OLD_MOUSE_LENGTH ? OLD_MOUSE_LENGTH : 0;
    /* The Linux console's function keys have a second bracket, and some of rxvt's end in $. */
    for (size_t at = g_str_has_prefix(bytes + 1, "[[") ? 3 : 2; at < length; at++)
        if (bytes[at] < '0' || bytes[at] > '?')
            return at + 1;
    return 0;
}

static Input read_click(int button, int col, int row)
{
    return (Input){button == 0 ? INPUT_CLICK : INPUT_OTHER, .row = row - 1, .col = col - 1};
}

/* From "BUTTON;COLUMN;ROW", which M ends where the button is pressed. */
static Input read_mouse(const char *text)
{
    int numbers[3];
    char *end = NULL;

    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++, text = end + 1) {
        const long number = strtol(text, &end, 10);
        numbers[i] = (int)CLAMP(number, 0, G_MAXINT16);
        if (*end != (i < 2 ? ';' : 'M'))
            return (Input){.kind = INPUT_OTHER};
    }
    return read_click(numbers[0], numbers[1], numbers[2]);
}

static Input read_sequence(const char *bytes, size_t length)
{
    g_autofree char *sequence = g_strndup(bytes + 1, length - 1);
    const guchar *raw = (const guchar *)bytes;

    for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++)
        if (strcmp(sequence, KEYS[i].sequence) == 0)
            return (Input){.kind = KEYS[i].kind};
    if (length == 3 && sequence[0] == 'O' && sequence[1] >= 'p' && sequence[1] <= 'y')
        return (Input){INPUT_CHARACTER, .character = (gunichar)('0' + sequence[1] - 'p')};
    if (g_str_has_prefix(sequence, "[<"))
        return read_mouse(sequence + 2);
    if (g_str_has_prefix(sequence, "[M"))
        return read_click(raw[3] - OLD_MOUSE_BASE, raw[4] - OLD_MOUSE_BASE,
                          raw[5] - OLD_MOUSE_BASE);
    return (Input){.kind = INPUT_OTHER};
}

static Input read_character(wchar_t key)
{
    if (key == '\f')
        return (Input){.kind = INPUT_REDRAW};
    if (key == '\n' || key == '\r')
        return (Input){.kind = INPUT_ENTER};
    if (key == CONTROL_U)
        return (Input){.kind = INPUT_ERASE_ALL};
    if (key == ESCAPE || key == DELETE || key == '\b')
        return (Input){.kind = key == ESCAPE ? INPUT_ESCAPE : INPUT_ERASE};
    return (Input){g_unichar_validate(key) && !g_unichar_iscntrl(key) ? INPUT_CHARACTER
                                                                      : INPUT_OTHER,
                   .character = key};
}

/* What is past the limit is dropped. */
static Input take_paste(InputReader *reader)
{
    GString *bytes = reader->bytes;
    const char *end = memmem(bytes->str, bytes->len, PASTE_END, strlen(PASTE_END));
    const size_t sure =
        end ? (size_t)(end - bytes->str) : bytes->len - MIN(bytes->len, strlen(PASTE_END));

    g_string_append_len(reader->paste, bytes->str,
                        (gssize)MIN(sure, PASTE_MAX - reader->paste->len));
    g_string_erase(bytes, 0, (gssize)(sure + (end ? strlen(PASTE_END) : 0)));
    reader->pasting = !end;
    return (Input){end ? INPUT_PASTE : INPUT_NONE, .text = reader->paste->str};
}

static Input take(GString *bytes, size_t length, Input input)
{
    g_string_erase(bytes, 0, (gssize)length);
    return input;
}

Input input_take(InputReader *reader, bool overdue)
{
    GString *bytes = reader->bytes;
    wchar_t key = 0;

    if (!reader->pasting && g_str_has_prefix(bytes->str, PASTE_BEGIN)) {
        g_string_erase(bytes, 0, (gssize)strlen(PASTE_BEGIN));
        g_string_truncate(reader->paste, 0);
        reader->pasting = true;
    }
    if (reader->pasting)
        return take_paste(reader);
    if (bytes->len == 0 || (bytes->len == 1 && *bytes->str == ESCAPE && !overdue))
        return (Input){.kind = INPUT_NONE};
    if (*bytes->str == ESCAPE && bytes->len > 1) {
        const size_t length =
            bytes->len > SEQUENCE_MAX ? bytes->len : sequence_length(bytes->str, bytes->len);
        return length > 0 ? take(bytes, length, read_sequence(bytes->str, length))
                          : (Input){.kind = INPUT_NONE};
    }
    const size_t length = mbrtowc(&key, bytes->str, bytes->len, &(mbstate_t){0});
    if (length == (size_t)-2)
        return (Input){.kind = INPUT_NONE};
    return take(bytes, length == (size_t)-1 ? 1 : MAX(length, 1), read_character(key));
}
