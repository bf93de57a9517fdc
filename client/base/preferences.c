#include "client/base/preferences.h"

#include <unistd.h>

#include "client/base/play_request.h"
#include "common/base/paths.h"

static char *path_of_file(void)
{
    g_autofree char *directory = paths_state_directory();

    return isatty(STDIN_FILENO) ? g_build_filename(directory, "new-game", NULL) : NULL;
}

char *preferences_load(void)
{
    g_autofree char *path = path_of_file();
    g_autofree char *words = NULL;
    g_auto(PlayRequest) play = {0};

    if (path && g_file_get_contents(path, &words, NULL, NULL) && g_utf8_validate(words, -1, NULL) &&
        play_request_read(&play, words, &(Failure){0}))
        return g_steal_pointer(&words);
    return g_strdup("");
}

void preferences_save(const char *words)
{
    g_autofree char *path = path_of_file();
    g_autofree char *directory = path ? g_path_get_dirname(path) : NULL;
    g_autofree char *line = g_strconcat(words, "\n", NULL);

    if (path && g_mkdir_with_parents(directory, 0700) == 0)
        g_file_set_contents(path, line, -1, NULL);
}
