#include "server/system/systemd.h"

#ifdef HAVE_SYSTEMD
#include <systemd/sd-daemon.h>

#include "common/base/error.h"

bool systemd_take_sockets(SystemdSocket *take, void *context, GError **error)
{
    g_auto(GStrv) names = NULL;
    const int count = sd_listen_fds_with_names(1, &names);

    for (int i = 0; i < count; i++) {
        const int fd = SD_LISTEN_FDS_START + i;
        if (sd_is_socket(fd, AF_UNSPEC, SOCK_STREAM, 1) <= 0)
            return problem(error, "systemd passed a socket that is no listening stream; use "
                                  "ListenStream= and Accept=no");
        take(context, fd, names[i]);
    }
    return true;
}

void systemd_notify(const char *state)
{
    sd_notify(0, state);
}

#else

bool systemd_take_sockets(SystemdSocket *take G_GNUC_UNUSED, void *context G_GNUC_UNUSED,
                          GError **error G_GNUC_UNUSED)
{
    return true;
}

void systemd_notify(const char *state G_GNUC_UNUSED)
{
}

#endif
