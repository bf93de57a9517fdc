#include <string.h>

#include "client/base/locale.h"
#include "client/plain/console.h"
#include "client/plain/plain.h"
#include "common/base/text.h"
#include "common/render/narrate.h"

static void show_ply(Console *console, const Record *record, int ply, Event event)
{
    Model shown;

    model_init(&shown, console->model->options);
    model_show_record(&shown, record, ply);
    shown.state.event = event;
    narrate_state(&console->writer, &shown.state);
}

/* The ply that the answer asks for, or -1 if it is not understood. */
static int read_step(const char *answer, int ply, int last)
{
    guint64 number = 0;

    if (!*answer || strcmp(answer, "n") == 0)
        return MIN(ply + 1, last);
    if (strcmp(answer, "p") == 0 || strcmp(answer, "b") == 0)
        return MAX(ply - 1, 0);
    return g_ascii_string_to_unsigned(answer, 10, 0, (guint64)last, &number, NULL) ? (int)number
                                                                                   : -1;
}

void plain_replay(Session *session, const Record *record)
{
    const int last = record->game.ply;
    Console console;
    int ply = 0;

    console_open(&console, session);
    show_ply(&console, record, ply, EVENT_START);
    for (;;) {
        g_autofree char *prompt =
            g_strdup_printf(tr("Move %d of %d (Enter next, p back, a number, q quit):"), ply, last);
        g_autofree char *line = console_ask_firmly(&console, prompt);
        g_autofree char *answer = line ? text_fold(line) : NULL;

        if (!answer || strcmp(answer, "q") == 0 || strcmp(answer, "quit") == 0)
            break;
        const int wanted = read_step(answer, ply, last);
        if (wanted < 0)
            write_line(&console.writer, "That is none of the choices.");
        else
            show_ply(&console, record, ply = wanted, EVENT_MOVE);
    }
    /* With no one to step through it, the game is played out. */
    while (!console.interactive && console.input.ended && ply < last)
        show_ply(&console, record, ++ply, EVENT_MOVE);
    console_close(&console);
}
