#include "client/plain/console.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "client/base/locale.h"
#include "client/net/requests.h"
#include "client/views/one_shot_request.h"
#include "common/render/narrate.h"

void console_open(Console *console, Session *session)
{
    *console = (Console){
        .session = session, .model = session_model(session), .interactive = isatty(STDIN_FILENO)};
    console->writer = model_writer(console->model, g_string_new(NULL));
}

static void flush(Console *console)
{
    GString *out = console->writer.out;

    if (out->len == 0)
        return;
    g_autofree char *text = locale_encode(out->str);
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
    g_string_free(console->writer.out, TRUE);
    framer_clear(&console->input);
}

void console_show(Console *console, const Message *message)
{
    const MessageType type = message->type;

    console->writer = model_writer(console->model, console->writer.out);
    if (type == MESSAGE_STATE || type == MESSAGE_WAITING || type == MESSAGE_CHAT ||
        type == MESSAGE_HINT || type == MESSAGE_ANALYSIS)
        narrate_message(&console->writer, message);
    if (type == MESSAGE_TOURNAMENT)
        one_shot_describe(&console->writer, console->model, message);
}

/* True if there was something to show. */
static bool show(Console *console, const SessionEvent *event)
{
    if (event->message)
        console_show(console, event->message);
    if (event->sentence)
        g_string_append_printf(console->writer.out, "%s\n", event->sentence);
    if (event->kind == SESSION_END)
        console->ended = true;
    const bool shown = console->writer.out->len > 0;
    flush(console);
    return shown;
}

static void read_input(Console *console)
{
    char bytes[REQUEST_BYTES_MAX];
    const ssize_t count = read(STDIN_FILENO, bytes, sizeof bytes);

    if (count > 0)
        framer_feed(&console->input, bytes, (size_t)count);
    else if (count == 0 || (errno != EINTR && errno != EAGAIN))
        framer_end(&console->input);
}

/* False if no whole line has come. A line that is too long counts, and leaves *line NULL. */
static bool take_line(Console *console, char **line)
{
    const Frame frame = framer_peek(&console->input, REQUEST_BYTES_MAX);

    if (frame.kind == FRAME_NONE) {
        console->ended |= console->input.ended;
        return false;
    }
    g_autofree char *bytes = g_strndup(frame.text ? frame.text : "", frame.length);
    if (frame.kind == FRAME_TOO_LONG)
        write_line(&console->writer, "That line is too long.");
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
        const SessionEvent event = session_wait(console->session, -1, MILLIS_NEVER);
        reply = event.message;
        show(console, &event);
    }
    return reply;
}

static bool catch_up(Console *console)
{
    bool shown = false;

    for (SessionEvent event;
         !console->ended && (event = session_wait(console->session, -1, 0)).kind != SESSION_TIME;)
        shown |= show(console, &event);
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
        g_string_append_printf(console->writer.out, "%s%c", prompt,
                               due && console->interactive ? ' ' : '\n');
    flush(console);
    while (!(reads && take_line(console, &line)) && !console->ended) {
        const SessionEvent event =
            session_wait(console->session, reads ? STDIN_FILENO : -1, MILLIS_NEVER);
        if (event.kind == SESSION_INPUT)
            read_input(console);
        else if (show(console, &event) || place != console->model->place ||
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
