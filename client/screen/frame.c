#include "client/screen/frame.h"

#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "client/base/locale.h"
#include "client/net/requests.h"
#include "common/base/text.h"

enum { TYPE_AHEAD_MS = 250 };

const TextWriter *frame_writer(Screen *screen)
{
    const TextWriter fresh = model_writer(screen->model, g_string_truncate(screen->writer.out, 0));

    screen->writer.you = fresh.you;
    screen->writer.for_both = fresh.for_both;
    screen->writer.notation = model_notation_for(screen->model, &screen->model->state.game.rules);
    return &screen->writer;
}

int frame_paragraph(int row, unsigned style, const char *text)
{
    g_autoptr(GPtrArray) lines = terminal_wrap(text, terminal_cols() - 2);

    for (guint i = 0; i < lines->len; i++)
        terminal_put(row++, 1, style, lines->pdata[i]);
    return row;
}

static bool is_too_small(void)
{
    return terminal_rows() < FRAME_ROWS_MIN || terminal_cols() < FRAME_COLS_MIN;
}

bool frame_begin(const char *title)
{
    terminal_erase();
    if (is_too_small()) {
        g_autofree char *text = g_strdup_printf(tr("The terminal is too small: it needs %dx%d."),
                                                FRAME_COLS_MIN, FRAME_ROWS_MIN);
        frame_paragraph(0, STYLE_PLAIN, text);
        terminal_show(-1, 0);
        return false;
    }
    g_autofree char *bar = g_strdup_printf(" %s%*s", title, terminal_cols(), "");
    terminal_put(0, 0, STYLE_CHOSEN, bar);
    return true;
}

/* A long notice grows upward. */
static void draw_notice(const Screen *screen)
{
    const char *standing = screen->model->cut_off  ? tr("The connection is lost. Trying again...")
                           : screen->model->paused ? tr("The server is paused; nothing is lost.")
                           : session_is_reviewing(screen->session) ? tr("Going through the game…")
                                                                   : "";
    g_autoptr(GPtrArray) lines =
        terminal_wrap(screen->notice ? screen->notice : standing, terminal_cols() - 2);

    for (int i = 0; i < (int)lines->len; i++) {
        g_autofree char *line =
            g_strdup_printf(" %s%*s", (char *)lines->pdata[i], terminal_cols(), "");
        terminal_put(terminal_rows() - FRAME_FOOT_ROWS + 1 - (int)lines->len + i, 0,
                     screen->notice ? screen->notice_style : STYLE_ALERT, line);
    }
}

static int rows_for_keys(char *const *entries)
{
    int rows = 1;

    for (int col = 1; *entries; col += text_width(*entries++) + 2) {
        if (col + text_width(*entries) > terminal_cols()) {
            rows++;
            col = 1;
        }
    }
    return rows;
}

/* Where not all fit, the first are left out: those are the easiest to guess. */
static void draw_keys(const char *keys)
{
    g_auto(GStrv) entries = g_strsplit(keys, "  ", -1);
    int row = terminal_rows() - 2;
    int col = 1;
    char **entry = entries;

    while (rows_for_keys(entry) >= FRAME_FOOT_ROWS)
        entry++;
    for (; *entry; entry++) {
        const char *meaning = *entry + strcspn(*entry, " ");
        g_autofree char *key = g_strndup(*entry, (size_t)(meaning - *entry));

        if (col + text_width(*entry) > terminal_cols()) {
            row++;
            col = 1;
        }
        col =
            terminal_put(row, terminal_put(row, col, STYLE_STRONG, key), STYLE_PLAIN, meaning) + 2;
    }
}

void frame_finish(const Screen *screen, const char *keys)
{
    draw_notice(screen);
    draw_keys(keys);
    terminal_show(-1, 0);
}

void frame_notice(Screen *screen, Style style, const char *sentence)
{
    screen->notice_style = style;
    g_free(screen->notice);
    screen->notice = g_strdup(sentence);
}

static bool has_hung_up(void)
{
    struct pollfd input = {.fd = STDIN_FILENO};

    return poll(&input, 1, 0) > 0;
}

static Input read_key(Screen *screen)
{
    const Input input = terminal_read();

    if (input.kind == INPUT_NONE || input.kind == INPUT_OTHER)
        return input;
    /* No one should play a move that they cannot see. */
    if (is_too_small())
        return (Input){.kind = INPUT_OTHER};
    screen->pressed_at = millis_steady();
    frame_notice(screen, STYLE_PLAIN, NULL);
    return input;
}

Input frame_wait(Screen *screen, Millis until)
{
    /* Keys that were typed ahead must answer the state that comes of the last move. */
    const Millis hold_until = screen->pressed_at + TYPE_AHEAD_MS;
    const bool holding = screen->model->sending != CELL_NONE && millis_steady() < hold_until;
    const Input input = holding ? (Input){.kind = INPUT_NONE} : read_key(screen);

    screen->message = NULL;
    if (input.kind != INPUT_NONE)
        return input;

    const SessionEvent event = holding ? session_wait(screen->session, -1, hold_until)
                                       : session_wait(screen->session, STDIN_FILENO, until);
    screen->message = event.message;
    if (event.sentence)
        frame_notice(screen,
                     event.kind == SESSION_REFUSAL || screen->model->cut_off ? STYLE_ALERT
                                                                             : STYLE_STRONG,
                     event.sentence);
    if (event.kind == SESSION_END || (event.kind == SESSION_INPUT && has_hung_up()))
        screen->ended = true;
    return input;
}

static void append_paste(GString *line, const char *pasted, int max)
{
    g_autofree char *text = g_strstrip(g_strdelimit(locale_decode(pasted), "\r\n\t", ' '));
    g_autofree char *safe = text_safe(text, (size_t)MAX(max - g_utf8_strlen(line->str, -1), 0));

    g_string_append(line, safe);
}

void frame_edit(GString *line, Input input, int max)
{
    if (input.kind == INPUT_ERASE && line->len > 0)
        g_string_truncate(line, (gsize)(g_utf8_prev_char(line->str + line->len) - line->str));
    else if (input.kind == INPUT_ERASE_ALL)
        g_string_truncate(line, 0);
    else if (input.kind == INPUT_CHARACTER && g_utf8_strlen(line->str, -1) < max)
        g_string_append_unichar(line, input.character);
    else if (input.kind == INPUT_PASTE)
        append_paste(line, input.text, max);
}

void frame_finish_with_line(const Screen *screen, const char *label, const char *line,
                            const char *meaning)
{
    const int row = terminal_rows() - 2;
    const int col = terminal_put(row, 1, STYLE_STRONG, label) + 1;
    g_autofree char *safe = text_safe(line, strlen(line));
    const char *tail = safe;

    while (*tail && col + text_width(tail) >= terminal_cols())
        tail = g_utf8_next_char(tail);
    draw_notice(screen);
    g_autofree char *keys = g_strdup_printf(tr("Enter %s  Esc cancel"), meaning);
    terminal_put(row + 1, 1, STYLE_PLAIN, keys);
    terminal_show(row, terminal_put(row, col, STYLE_PLAIN, tail));
}

char *frame_ask_exactly(Screen *screen, const char *title, const char *label, int max, bool secret)
{
    g_autoptr(GString) line = g_string_new(NULL);

    while (!screen->ended) {
        if (frame_begin(title))
            frame_finish_with_line(screen, label, secret ? "" : line->str, tr("done"));
        const Input input = frame_wait(screen, MILLIS_NEVER);
        if (input.kind == INPUT_ENTER || input.kind == INPUT_ESCAPE)
            return input.kind == INPUT_ENTER ? g_strdup(line->str) : NULL;
        frame_edit(line, input, max);
    }
    return NULL;
}

char *frame_ask(Screen *screen, const char *title, const char *label, int max)
{
    g_autofree char *line = frame_ask_exactly(screen, title, label, max, false);

    return line ? text_fold(line) : NULL;
}
