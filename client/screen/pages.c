#include "client/screen/pages.h"

#include "client/base/locale.h"
#include "client/net/requests.h"
#include "client/views/guide.h"
#include "common/render/standings.h"

enum { TOP_ROW = 2 };

/* Returns the first line shown, which is as near to `first` as it can be. */
static int draw(Screen *screen, const char *title, const char *text, const char *keys, int first)
{
    if (!frame_begin(title))
        return first;
    g_autoptr(GPtrArray) lines = terminal_wrap(text, terminal_cols() - 2);
    const int shown = MIN((int)lines->len, terminal_rows() - FRAME_FOOT_ROWS - TOP_ROW);
    g_autofree char *all_keys =
        g_strconcat(shown < (int)lines->len ? tr("Up/Down scroll  ") : "", keys, NULL);
    first = CLAMP(first, 0, (int)lines->len - shown);
    for (int i = 0; i < shown; i++)
        terminal_put(TOP_ROW + i, 1, STYLE_PLAIN, lines->pdata[first + i]);
    frame_finish(screen, all_keys);
    return first;
}

static int scroll_by(Input input)
{
    return (input.kind == INPUT_DOWN || input.character == ' ') - (input.kind == INPUT_UP);
}

static bool starts_game(const Screen *screen)
{
    return screen->message && screen->message->type == MESSAGE_STATE &&
           screen->message->state.event == EVENT_START;
}

void screen_page(Screen *screen, const char *title, const char *text)
{
    const Place place = screen->model->place;

    screen->message = NULL;
    for (int first = 0; !screen->ended && screen->model->place == place && !starts_game(screen);) {
        first = draw(screen, title, text, tr("Esc back"), first);
        const Input input = terminal_as_command(frame_wait(screen, MILLIS_NEVER));
        if (input.kind == INPUT_ESCAPE || input.kind == INPUT_ENTER || input.character == 'q')
            return;
        first += scroll_by(input);
    }
}

void screen_guide(Screen *screen)
{
    const TextWriter *writer = frame_writer(screen);

    guide_write_rules(writer);
    write_end_line(writer);
    guide_write_keys(writer);
    g_autofree char *text = g_strdup(writer->out->str);
    screen_page(screen, tr("Rules and keys"), text);
}

void screen_tournament(Screen *screen)
{
    enum { REFRESH_MS = 3000 };
    const Model *model = screen->model;
    g_autoptr(GString) text = g_string_new(NULL);
    const TextWriter writer = model_writer(model, text);
    Millis refresh_at = 0;

    for (int first = 0; !screen->ended && model->entered && model->place == PLACE_NOWHERE;) {
        if (millis_steady() >= refresh_at) {
            if (!session_is_busy(screen->session))
                session_ask_standings(screen->session, NULL);
            refresh_at = millis_steady() + REFRESH_MS;
        }
        first = draw(screen, tr("Your next game starts by itself."), text->str,
                     tr("w withdraw  q quit"), first);
        const Input input = terminal_as_command(frame_wait(screen, refresh_at));
        if (screen->message && screen->message->type == MESSAGE_TOURNAMENT) {
            g_string_truncate(text, 0);
            narrate_tournament(&writer, &screen->message->tournament);
        }
        screen->ended |= input.character == 'q';
        g_autofree char *answer =
            input.character == 'w' ? frame_ask(screen, tr("Tournaments"), tr("Withdraw? (y/n)"), 3)
                                   : NULL;
        if (answer && *answer == 'y')
            session_ask(screen->session, ASK_WITHDRAW);
        first += scroll_by(input);
    }
    if (screen->message && screen->message->type == MESSAGE_TOURNAMENT)
        screen_page(screen, tr("Standings"), text->str);
}
