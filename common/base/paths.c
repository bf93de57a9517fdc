#include "common/base/paths.h"

#include <glib.h>

char *paths_state_directory(void)
{
    const char *state = g_getenv("XDG_STATE_HOME");

    if (state && g_path_is_absolute(state))
        return g_build_filename(state, "inarow", NULL);
    return g_build_filename(g_get_home_dir(), ".local/state/inarow", NULL);
}
