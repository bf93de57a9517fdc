#include "client/screen/replay.h"

#include "client/locale.h"
#include "client/screen/scene.h"

static int step(Input input, int ply, int last)
{
    if (input.kind == INPUT_HOME || input.kind == INPUT_UP)
        return 0;
    if (input.kind == INPUT_END || input.kind == INPUT_DOWN)
        return last;
    if (input.kind == INPUT_LEFT || input.kind == INPUT_ERASE)
        return MAX(ply - 1, 0);
    if (input.kind == INPUT_RIGHT || input.kind == INPUT_ENTER || input.character == ' ')
        return MIN(ply + 1, last);
    return ply;
}

void screen_replay(Screen *screen, const Record *record)
{
    const Rules *rules = &record->game.rules;
    const Cell centre = rules_cell(rules, (rules->rows + 1) / 2, (rules->cols + 1) / 2);
    Grid grid = {0};
    Model shown;

    model_init(&shown, screen->model->options);
    for (int ply = 0; !screen->ended;) {
        g_autofree char *keys = g_strdup_printf(
            tr("%d/%d moves  Right forward  Left back  Home start  End finish  q quit"), ply,
            record->game.ply);

        model_show_record(&shown, record, ply);
        if (scene_draw(screen, &shown, &grid, (Cell)(ply > 0 ? shown.state.last : centre), false))
            frame_finish(screen, keys);
        const Input input = terminal_as_command(frame_wait(screen, MILLIS_NEVER));
        if (input.kind == INPUT_ESCAPE || input.character == 'q')
            return;
        ply = step(input, ply, record->game.ply);
    }
}
