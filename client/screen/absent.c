/* Stands in for the full-screen view in a build without ncurses. */
#include "client/screen/screen.h"

bool screen_run(Session *session G_GNUC_UNUSED, const Record *record G_GNUC_UNUSED,
                GameFile *file G_GNUC_UNUSED)
{
    return false;
}
