#include "client/screen/terminal.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <string.h>
#include <unistd.h>

#include "client/locale.h"
#include "common/base/text.h"

enum {
    PAIR_FIRST = 1,
    PAIR_SECOND,
    PAIR_ALERT,
    CONTROL_U = 21,
    ESCAPE = 27,
    DELETE = 127,
    ESCAPE_DELAY_MS = 50
};

static SCREEN *screen;
static bool coloured;

static void start_colours(void)
{
    const char *refusal = g_getenv("NO_COLOR");

    coloured = (!refusal || !*refusal) && has_colors() && start_color() == OK &&
               use_default_colors() == OK;
    if (!coloured)
        return;
    init_pair(PAIR_FIRST, COLOR_CYAN, -1);
    init_pair(PAIR_SECOND, COLOR_MAGENTA, -1);
    init_pair(PAIR_ALERT, COLOR_RED, -1);
}

bool terminal_open(void)
{
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO) || !(screen = newterm(NULL, stdout, stdin)))
        return false;
    if (!tigetstr("cup")) {
        terminal_close();
        return false;
    }
    cbreak();
    noecho();
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    set_escdelay(ESCAPE_DELAY_MS);
    mousemask(BUTTON1_PRESSED, NULL);
    mouseinterval(0);
    start_colours();
    return true;
}

void terminal_close(void)
{
    endwin();
    delscreen(screen);
}

int terminal_rows(void)
{
    return LINES;
}

int terminal_cols(void)
{
    return COLS;
}

void terminal_erase(void)
{
    erase();
}

static attr_t attributes_of(unsigned style)
{
    const int pair = style & STYLE_ALERT    ? PAIR_ALERT
                     : style & STYLE_FIRST  ? PAIR_FIRST
                     : style & STYLE_SECOND ? PAIR_SECOND
                                            : 0;

    return (style & (STYLE_STRONG | STYLE_ALERT) ? A_BOLD : 0) | (style & STYLE_FAINT ? A_DIM : 0) |
           (style & STYLE_CHOSEN ? A_REVERSE : 0) | (coloured ? COLOR_PAIR(pair) : 0);
}

int terminal_put(int row, int col, unsigned style, const char *text)
{
    g_autofree char *part = g_strndup(text, (size_t)(text_fitting_end(text, COLS - col) - text));
    g_autofree char *encoded = locale_encode(part, true);

    attrset(attributes_of(style));
    mvaddstr(row, col, encoded);
    attrset(A_NORMAL);
    return col + text_width(part);
}

GPtrArray *terminal_wrap(const char *text, int width)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);

    while (*text) {
        const char *end = text_fitting_end(text, MAX(width, 2));
        const char *newline = memchr(text, '\n', (size_t)(end - text));
        const char *space =
            *end && *end != ' ' && *end != '\n' ? memrchr(text, ' ', (size_t)(end - text)) : NULL;

        /* Chinese has few spaces, and may break anywhere. */
        end = newline                                                              ? newline
              : space && space > text && text_char_width(g_utf8_get_char(end)) < 2 ? space
                                                                                   : end;
        g_ptr_array_add(lines, g_strndup(text, (size_t)(end - text)));
        text = end + (*end == ' ' || *end == '\n');
    }
    return lines;
}

void terminal_ring(void)
{
    beep();
}

void terminal_show(int row, int col)
{
    curs_set(row >= 0);
    if (row >= 0)
        move(row, MIN(col, COLS - 1));
    refresh();
}

static Input read_function_key(wint_t key)
{
    static const struct {
        wint_t key;
        InputKind kind;
    } keys[] = {
        {KEY_UP, INPUT_UP},       {KEY_DOWN, INPUT_DOWN},       {KEY_LEFT, INPUT_LEFT},
        {KEY_RIGHT, INPUT_RIGHT}, {KEY_HOME, INPUT_HOME},       {KEY_END, INPUT_END},
        {KEY_ENTER, INPUT_ENTER}, {KEY_BACKSPACE, INPUT_ERASE},
    };
    MEVENT mouse;

    if (key == KEY_MOUSE && getmouse(&mouse) == OK && (mouse.bstate & BUTTON1_PRESSED))
        return (Input){INPUT_CLICK, .row = mouse.y, .col = mouse.x};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (keys[i].key == key)
            return (Input){.kind = keys[i].kind};
    return (Input){.kind = INPUT_OTHER};
}

Input terminal_read(void)
{
    wint_t key = 0;
    const int got = get_wch(&key);

    if (got != OK)
        return got == KEY_CODE_YES ? read_function_key(key) : (Input){.kind = INPUT_NONE};
    if (key == '\f')
        clearok(curscr, TRUE);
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

Input terminal_as_command(Input input)
{
    static const InputKind arrows[] = {INPUT_LEFT, INPUT_DOWN, INPUT_UP, INPUT_RIGHT};
    static const char letters[] = "hjkl";
    char bytes[8] = "";

    if (input.kind != INPUT_CHARACTER)
        return input;
    g_unichar_to_utf8(input.character, bytes);
    g_autofree char *plain = text_fold(bytes);
    input.character = *plain ? g_utf8_get_char(plain) : ' ';
    const char *letter = *plain ? strchr(letters, *plain) : NULL;
    return letter ? (Input){.kind = arrows[letter - letters]} : input;
}
