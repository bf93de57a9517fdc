#include "client/screen/replay.h"

#include "client/base/locale.h"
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

static void draw(Screen *screen, const Record *record, int ply, Scene *scene)
{
    const bool from_game = screen->model->place != PLACE_NOWHERE;
    g_autofree char *keys = g_strdup_printf(
        tr("Home start  End finish  Right forward  Left back  %d/%d moves  %s"), ply,
        record->game.ply, from_game ? tr("Esc back to the game") : tr("Esc close"));
    Model shown;

    model_init(&shown, screen->model->options);
    model_show_record(&shown, record, ply);
    scene->focus = (Cell)(ply > 0 ? shown.state.last : rules_centre(&record->game.rules));
    if (model_is_offered(screen->model))
        frame_notice(screen, STYLE_ALERT,
                     tr("Your opponent has made an offer. Press Esc to answer it."));
    if (scene_draw(screen, &shown, scene))
        frame_finish(screen, keys);
}

void screen_replay(Screen *screen, const Record *record)
{
    Scene scene = {0};

    for (int ply = 0; !screen->ended;) {
        draw(screen, record, ply, &scene);
        const Input input = terminal_as_command(frame_wait(screen, MILLIS_NEVER));
        /* A rematch that begins meanwhile must not go unseen. */
        if (input.kind == INPUT_ESCAPE || input.character == 'q' || model_is_playing(screen->model))
            return;
        ply = step(input, ply, record->game.ply);
    }
}
