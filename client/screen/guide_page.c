#include "client/screen/guide_page.h"

#include "client/base/locale.h"
#include "client/views/guide.h"

enum { TOP_ROW = 2 };

/* Returns the first line shown, which is as near to `first` as it can be. */
static int draw(Screen *screen, int first)
{
    const TextWriter *writer = frame_writer(screen);

    if (!frame_begin(tr("Rules and keys")))
        return first;
    guide_write_rules(writer);
    write_end_line(writer);
    guide_write_keys(writer);

    g_autoptr(GPtrArray) lines = terminal_wrap(writer->out->str, terminal_cols() - 2);
    const int shown = MIN((int)lines->len, terminal_rows() - FRAME_FOOT_ROWS - TOP_ROW);
    first = CLAMP(first, 0, (int)lines->len - shown);
    for (int i = 0; i < shown; i++)
        terminal_put(TOP_ROW + i, 1, STYLE_PLAIN, lines->pdata[first + i]);
    frame_finish(screen, shown < (int)lines->len ? tr("Up/Down scroll  Esc back") : tr("Esc back"));
    return first;
}

void screen_guide(Screen *screen)
{
    const Place place = screen->model->place;

    for (int first = 0; !screen->ended && screen->model->place == place;) {
        first = draw(screen, first);
        const Input input = terminal_as_command(frame_wait(screen, MILLIS_NEVER));
        if (input.kind == INPUT_ESCAPE || input.character == 'q')
            return;
        first += (input.kind == INPUT_DOWN || input.character == ' ') - (input.kind == INPUT_UP);
    }
}
