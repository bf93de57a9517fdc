#include "client/screen/terminal.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "client/base/locale.h"
#include "common/base/text.h"

enum { PAIR_FIRST = 1, PAIR_SECOND, PAIR_ALERT, ESCAPE_DELAY_MS = 100 };

static SCREEN *screen;
static bool coloured;
static InputReader reader;
static struct sigaction curses_on_stop;

/* The terminal then puts brackets around a paste, which tells it from typing. */
static void mark_pastes(bool on)
{
    static const char sequences[2][sizeof "\033[?2004l"] = {"\033[?2004l", "\033[?2004h"};

    if (write(STDOUT_FILENO, sequences[on], sizeof sequences[on] - 1) < 0)
        return;
}

static void on_stop(int number)
{
    mark_pastes(false);
    curses_on_stop.sa_handler(number);
    mark_pastes(true);
}

static void start_input(void)
{
    cbreak();
    noecho();
    /* Its own reading of keys knows only one terminal's sequences, and lets the rest out as text.
     */
    keypad(stdscr, FALSE);
    mousemask(BUTTON1_PRESSED, NULL);
    input_reader_init(&reader);
    mark_pastes(true);
    sigaction(SIGTSTP, NULL, &curses_on_stop);
    if (curses_on_stop.sa_handler != SIG_IGN && curses_on_stop.sa_handler != SIG_DFL)
        sigaction(SIGTSTP, &(struct sigaction){.sa_handler = on_stop, .sa_flags = SA_RESTART},
                  NULL);
}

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
        endwin();
        delscreen(screen);
        return false;
    }
    start_input();
    start_colours();
    return true;
}

void terminal_close(void)
{
    sigaction(SIGTSTP, &curses_on_stop, NULL);
    mark_pastes(false);
    input_reader_clear(&reader);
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
    g_autofree char *encoded = locale_encode(part);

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

Input terminal_read(void)
{
    Input input;

    while ((input = input_take(&reader, false)).kind == INPUT_NONE) {
        const bool lone_escape = !reader.pasting && strcmp(reader.bytes->str, "\033") == 0;

        timeout(lone_escape ? ESCAPE_DELAY_MS : 0);
        const int byte = getch();
        if (byte == ERR)
            return input_take(&reader, true);
        if (byte > UCHAR_MAX)
            return (Input){.kind = INPUT_OTHER};
        g_string_append_c(reader.bytes, (char)byte);
    }
    if (input.kind == INPUT_REDRAW)
        clearok(curscr, TRUE);
    return input.kind == INPUT_REDRAW ? (Input){.kind = INPUT_OTHER} : input;
}

bool terminal_has_input(void)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};

    return poll(&input, 1, 0) > 0;
}

gunichar terminal_fold(gunichar character)
{
    char bytes[8] = "";

    g_unichar_to_utf8(character, bytes);
    g_autofree char *plain = text_fold(bytes);
    return *plain ? g_utf8_get_char(plain) : ' ';
}

Input terminal_as_command(Input input)
{
    static const InputKind arrows[] = {INPUT_LEFT, INPUT_DOWN, INPUT_UP, INPUT_RIGHT};
    static const char letters[] = "hjkl";

    if (input.kind != INPUT_CHARACTER)
        return (Input){input.kind, .row = input.row, .col = input.col};
    input.character = terminal_fold(input.character);
    const char *letter = input.character < 0x80 ? strchr(letters, (int)input.character) : NULL;
    return letter ? (Input){.kind = arrows[letter - letters]} : input;
}
