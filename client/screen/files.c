#include "client/screen/files.h"

#include "client/base/locale.h"
#include "client/screen/chooser.h"
#include "client/screen/replay.h"

enum { TYPED_MAX = 4096 };

static void draw(Screen *screen, const GameFile *file, Chooser *chooser)
{
    const TextWriter *writer = frame_writer(screen);
    g_autofree char *keys = g_strconcat(
        tr("Up/Down choose  Enter replay  "), file->has_more ? tr("n next page  ") : "",
        file->first > 0 ? tr("p previous page  ") : "", tr("g go to a number  Esc back"), NULL);

    if (!frame_begin(tr("The games of the file")))
        return;
    game_file_list(file, writer);
    g_auto(GStrv) lines = g_strsplit(writer->out->str, "\n", -1);
    terminal_put(2, CHOOSER_TEXT_COL, STYLE_STRONG, lines[0]);
    chooser_draw(chooser, 3, (const char *const *)lines + 1, (int)file->games->len);
    frame_finish(screen, keys);
}

/* The first game of the page that the key asks for, or -1. */
static int page_for(Screen *screen, const GameFile *file, gunichar key)
{
    g_autofree char *typed =
        key == 'g' ? frame_ask(screen, tr("The games of the file"), tr("The game's number:"), 9)
                   : NULL;
    guint64 number = 0;

    if (typed && g_ascii_string_to_unsigned(typed, 10, 1, INT32_MAX, &number, NULL))
        return (int)number - 1;
    if (key == 'n' && file->has_more)
        return file->first + (int)file->games->len;
    return key == 'p' ? MAX(file->first - GAME_FILE_PAGE, 0) : -1;
}

bool screen_file(Screen *screen, GameFile *file)
{
    if (game_file_has_one_game(file))
        return screen_replay_found(screen, game_file_at(file, 0));
    for (Chooser chooser = {0}; !screen->ended && !model_is_playing(screen->model);) {
        g_autoptr(GError) error = NULL;

        draw(screen, file, &chooser);
        const Input input = terminal_as_command(frame_wait(screen, MILLIS_NEVER));
        if (input.kind == INPUT_ESCAPE || input.character == 'q')
            break;
        if (chooser_take(&chooser, input) &&
            screen_replay_found(screen, game_file_at(file, chooser.chosen)))
            return true;
        const int first = page_for(screen, file, input.character);
        if (first >= 0 && game_file_turn_to(file, first, &error))
            chooser = (Chooser){0};
        if (error)
            frame_notice(screen, STYLE_ALERT, error->message);
    }
    return false;
}

/* A paste is taken at once, with its line breaks. NULL if the player backs out. */
static char *ask_for_file(Screen *screen)
{
    g_autoptr(GString) line = g_string_new(NULL);

    while (!screen->ended) {
        if (frame_begin(tr("Open a file, or paste a game"))) {
            frame_paragraph(2, STYLE_PLAIN,
                            tr("Type the name of an SGF, PSQ, RIF, RenLib or JSON file. Or paste "
                               "its text, or moves such as h8 i9 j7."));
            frame_finish_with_line(screen, ">", line->str, tr("done"));
        }
        const Input input = frame_wait(screen, MILLIS_NEVER);
        if (input.kind == INPUT_PASTE && strlen(input.text) >= PASTE_MAX)
            frame_notice(screen, STYLE_ALERT,
                         tr("That is too long for a paste. Save it as a file, and open that."));
        else if (input.kind == INPUT_PASTE && line->len == 0)
            return locale_decode(input.text);
        else if (input.kind == INPUT_ENTER || input.kind == INPUT_ESCAPE)
            return input.kind == INPUT_ENTER && line->len > 0 ? g_strdup(line->str) : NULL;
        else
            frame_edit(line, input, TYPED_MAX);
    }
    return NULL;
}

void screen_open_file(Screen *screen)
{
    for (;;) {
        g_autofree char *typed = ask_for_file(screen);
        g_autoptr(GError) error = NULL;
        g_autoptr(GameFile) file =
            typed ? game_file_open_typed(screen->model->options, typed, &error) : NULL;

        if (file)
            screen_file(screen, file);
        if (!error)
            return;
        g_autofree char *sentence = g_strdup_printf(tr("Sorry: %s."), error->message);
        frame_notice(screen, STYLE_ALERT, sentence);
    }
}
