#include "client/base/secrets.h"

#include <errno.h>
#include <termios.h>
#include <unistd.h>

#include "client/base/locale.h"
#include "common/base/error.h"
#include "common/base/paths.h"
#include "common/base/text.h"

/* What was got over TLS is never sent without. */
static char *path_for(const InviteAddress *server, const char *name)
{
    g_autofree char *state = paths_state_directory();
    g_autofree char *plain = g_strcanon(g_strdup(name), G_CSET_a_2_z G_CSET_DIGITS, '_');

    return g_strdup_printf("%s/secrets/%s_%u%s/%s", state, server->address.host,
                           server->address.port, server->tls ? "_tls" : "", plain);
}

char *secrets_load(const InviteAddress *server, const char *name)
{
    g_autofree char *path = path_for(server, name);
    g_autofree char *text = NULL;

    return g_file_get_contents(path, &text, NULL, NULL) ? text_fold(text) : NULL;
}

bool secrets_keep(const InviteAddress *server, const char *name, const char *secret, GError **error)
{
    g_autofree char *path = path_for(server, name);
    g_autofree char *directory = g_path_get_dirname(path);

    unlink(path);
    return (g_mkdir_with_parents(directory, 0700) == 0 &&
            g_file_set_contents_full(path, secret, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600,
                                     NULL)) ||
           problem_errno(error, tr("nothing can be saved in %s"), directory);
}

void secrets_keep_first(const InviteAddress *server, const char *name, char **secret)
{
    g_autofree char *draft = g_strdup_printf("%s%d", name, (int)getpid());
    g_autofree char *from = path_for(server, draft);
    g_autofree char *to = path_for(server, name);

    if (secrets_keep(server, draft, *secret, NULL) && link(from, to) != 0 && errno == EEXIST) {
        g_free(*secret);
        *secret = secrets_load(server, name);
    }
    unlink(from);
}

void secrets_forget(const InviteAddress *server, const char *name)
{
    g_autofree char *path = path_for(server, name);

    unlink(path);
}

void secrets_hide_typing(bool hidden)
{
    static struct termios before;
    static bool is_hidden;

    if (!hidden && is_hidden)
        tcsetattr(STDIN_FILENO, TCSANOW, &before);
    is_hidden = hidden && tcgetattr(STDIN_FILENO, &before) == 0;
    struct termios quiet = before;
    quiet.c_lflag = (quiet.c_lflag & ~(tcflag_t)ECHO) | ECHONL;
    if (is_hidden)
        tcsetattr(STDIN_FILENO, TCSANOW, &quiet);
}
