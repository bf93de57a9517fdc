/* Readiness and socket activation. Without libsystemd, or outside systemd, these do nothing. */
#ifndef INAROW_SERVER_SYSTEM_SYSTEMD_H
#define INAROW_SERVER_SYSTEM_SYSTEMD_H

#include <glib.h>
#include <stdbool.h>

/* Gets each socket with its FileDescriptorName. */
typedef void SystemdSocket(void *context, int fd, const char *name);

bool systemd_take_sockets(SystemdSocket *take, void *context, GError **error);
void systemd_notify(const char *state);

#endif
