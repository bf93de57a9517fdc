#include "client/screen/dialog_view.h"

#include <string.h>

#include "client/base/locale.h"
#include "client/net/requests.h"
#include "client/screen/chooser.h"
#include "client/screen/lobby.h"
#include "client/screen/pages.h"

static char *ask(void *view, const char *title, const char *prompt, bool secret)
{
    return frame_ask_exactly(view, title, prompt, CHAT_MAX, secret);
}

static int choose(void *view, const char *title, const GPtrArray *labels)
{
    Screen *screen = view;
    Chooser chooser = {0};

    while (!screen->ended) {
        if (frame_begin(title)) {
            chooser_draw(&chooser, 2, (const char *const *)labels->pdata, (int)labels->len);
            frame_finish(screen, tr("Up/Down choose  Enter open  Esc back"));
        }
        const Input input = terminal_as_command(frame_wait(screen, MILLIS_NEVER));
        if (chooser_take(&chooser, input))
            return chooser.chosen;
        if (input.kind == INPUT_ESCAPE || input.character == 'q')
            break;
    }
    return -1;
}

/* Keys that are typed meanwhile stay for the next screen. */
static const Message *await(void *view)
{
    Screen *screen = view;
    SessionEvent event = {0};

    while (!screen->ended && (session_is_busy(screen->session) || !event.message) &&
           event.kind != SESSION_TIME) {
        event =
            session_wait(screen->session, -1, session_is_busy(screen->session) ? MILLIS_NEVER : 0);
        event.kind = session_is_busy(screen->session) && event.kind == SESSION_TIME ? SESSION_NEWS
                                                                                    : event.kind;
        if (event.sentence)
            frame_notice(screen, event.kind == SESSION_REFUSAL ? STYLE_ALERT : STYLE_STRONG,
                         event.sentence);
        screen->ended |= event.kind == SESSION_END;
    }
    return event.message;
}

static void show(void *view, const char *title, const char *text)
{
    g_autofree char *lines = g_strchomp(g_strdup(text));
    Screen *screen = view;

    if (!strchr(lines, '\n'))
        frame_notice(screen, STYLE_STRONG, lines);
    else if (!screen->model->entered)
        screen_page(screen, title, lines);
}

static void browse(void *view, GameListKind list_kind, const char *owner)
{
    screen_lobby(view, NULL, list_kind, owner);
}

DialogView screen_dialog_view(Screen *screen)
{
    return (DialogView){screen, screen->session, ask, choose, await, show, browse};
}
