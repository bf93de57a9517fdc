#include "client/plain/files.h"

#include "client/base/locale.h"
#include "client/plain/replay.h"
#include "common/base/text.h"

static bool turn_to(Console *console, GameFile *file, int first)
{
    g_autoptr(GError) error = NULL;

    if (!game_file_turn_to(file, first, &error))
        write_line(&console->writer, "Sorry: %s.", error->message);
    return !error;
}

/* Where no one types, as in a script, it is the first game that is shown. */
bool plain_file(Console *console, GameFile *file)
{
    if (game_file_has_one_game(file) || (!console->interactive && console->model->options->file))
        return replay_found(console, game_file_at(file, 0), !game_file_has_one_game(file));
    while (!console->ended) {
        guint64 number = 0;

        game_file_list(file, &console->writer);
        if (file->has_more)
            write_line(&console->writer, "Type n for the next page.");
        g_autofree char *line =
            console_ask_firmly(console, tr("A number to replay, or Enter to go back:"));
        g_autofree char *answer = text_fold(line ? line : "");
        if (!*answer || strcmp(answer, "q") == 0)
            break;
        if (file->has_more && strcmp(answer, "n") == 0) {
            turn_to(console, file, file->first + (int)file->games->len);
        } else if (!g_ascii_string_to_unsigned(answer, 10, 1, INT32_MAX, &number, NULL)) {
            write_line(&console->writer, "That is none of the choices.");
        } else if ((((int)number > file->first &&
                     (int)number <= file->first + (int)file->games->len) ||
                    turn_to(console, file, (int)number - 1)) &&
                   replay_found(console, game_file_at(file, (int)number - 1 - file->first),
                                false)) {
            return true;
        }
    }
    return false;
}

void plain_open_file(Console *console)
{
    g_autoptr(GString) typed = g_string_new(NULL);
    g_autoptr(GError) error = NULL;

    write_line(&console->writer, "Type the name of an SGF, PSQ, RIF, RenLib or JSON file. Or paste "
                                 "its text, or moves such as h8 i9 j7.");
    for (bool more = true; more;) {
        g_autofree char *line =
            console_ask_firmly(console, typed->len == 0 ? tr("End with an empty line:") : ">");

        more = line && *line && !(typed->len == 0 && g_file_test(line, G_FILE_TEST_EXISTS));
        g_string_append_printf(typed, line && *line ? "%s\n" : "%.0s", line ? line : "");
    }
    g_autoptr(GameFile) file =
        typed->len > 0 ? game_file_open_typed(console->model->options, typed->str, &error) : NULL;
    if (file)
        plain_file(console, file);
    if (error)
        write_line(&console->writer, "Sorry: %s.", error->message);
}
