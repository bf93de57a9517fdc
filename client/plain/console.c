#include "client/plain/console.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "client/locale.h"
#include "common/narrate.h"

void console_open(Console *console, Session *session)
{
    *console = (Console){
        .session = session, .model = session_model(session), .interactive = isatty(STDIN_FILENO)};
    console->page = model_page(console->model, g_string_new(NULL));
}

static void flush(Console *console)
{
    GString *out = console->page.out;

    if (out->len == 0)
        return;
    g_autofree char *text = locale_encode(out->str, false);
    if (printf("%s%s", console->mid_line ? "\n" : "", text) < 0 || fflush(stdout) != 0)
        console->ended = true;
    console->mid_line = out->str[out->len - 1] != '\n';
    g_string_truncate(out, 0);
}

void console_close(Console *console)
{
    if (console->mid_line)
        putchar('\n');
    console->mid_line = false;
    flush(console);
    g_string_free(console->page.out, TRUE);
    framer_clear(&console->input);
}

void console_show(Console *console, const Message *message)
{
    const MessageType type = message->type;

    console->page = model_page(console->model, console->page.out);
    if (type == MESSAGE_STATE || type == MESSAGE_WAITING || type == MESSAGE_CHAT ||
        type == MESSAGE_HINT)
        narrate_message(&console->page, message);
}

/* True if there was something to show. */
static bool show(Console *console, const Happening *happening)
{
    if (happening->message)
        console_show(console, happening->message);
    if (happening->sentence)
        g_string_append_printf(console->page.out, "%s\n", happening->sentence);
    if (happening->kind == HAPPENING_END)
        console->ended = true;
    const bool shown = console->page.out->len > 0;
    flush(console);
    return shown;
}

static void read_input(Console *console)
{
    char bytes[REQUEST_BYTES_MOST];
    const ssize_t count = read(STDIN_FILENO, bytes, sizeof bytes);

    if (count > 0)
        framer_feed(&console->input, bytes, (size_t)count);
    else if (count == 0 || (errno != EINTR && errno != EAGAIN))
        framer_end(&console->input);
}

/* False if no whole line has come. A line that is too long counts, and leaves *line NULL. */
static bool take_line(Console *console, char **line)
{
    const Frame frame = framer_peek(&console->input, REQUEST_BYTES_MOST);

    if (frame.kind == FRAME_NONE) {
        console->ended |= console->input.ended;
        return false;
    }
    g_autofree char *bytes = g_strndup(frame.text ? frame.text : "", frame.length);
    if (frame.kind == FRAME_TOO_LONG)
        page_line(&console->page, "That line is too long.");
    else
        *line = locale_decode(bytes);
    framer_take(&console->input, &frame);
    /* A terminal has echoed the line end. */
    console->mid_line &= !console->interactive;
    return true;
}

const Message *console_settle(Console *console)
{
    const Message *reply = NULL;

    while (!console->ended && session_is_busy(console->session)) {
        const Happening happening = session_wait(console->session, -1, MILLIS_NEVER);
        reply = happening.message;
        show(console, &happening);
    }
    return reply;
}

static bool catch_up(Console *console)
{
    bool shown = false;

    for (Happening happening;
         !console->ended &&
         (happening = session_wait(console->session, -1, 0)).kind != HAPPENING_TIME;)
        shown |= show(console, &happening);
    return shown;
}

char *console_ask(Console *console, const char *prompt, bool due)
{
    const bool reads = due || console->interactive;
    const Place place = console->model->place;
    const bool was_busy = session_is_busy(console->session);
    char *line = NULL;

    if (catch_up(console) || place != console->model->place ||
        was_busy != session_is_busy(console->session))
        return NULL;
    if (prompt)
        g_string_append_printf(console->page.out, "%s%c", prompt,
                               due && console->interactive ? ' ' : '\n');
    flush(console);
    while (!(reads && take_line(console, &line)) && !console->ended) {
        const Happening happening =
            session_wait(console->session, reads ? STDIN_FILENO : -1, MILLIS_NEVER);
        if (happening.kind == HAPPENING_INPUT)
            read_input(console);
        else if (show(console, &happening) || place != console->model->place ||
                 was_busy != session_is_busy(console->session))
            break;
    }
    return line;
}

char *console_ask_firmly(Console *console, const char *prompt)
{
    char *line = NULL;

    while (!line && !console->ended)
        line = console_ask(console, prompt, true);
    return line;
}
