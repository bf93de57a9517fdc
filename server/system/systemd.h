/* Readiness and socket activation. Without libsystemd, or outside systemd, these do nothing. */
#ifndef INAROW_SERVER_SYSTEM_SYSTEMD_H
#define INAROW_SERVER_SYSTEM_SYSTEMD_H

#include "server/net/listener.h"

/* A socket whose FileDescriptorName is "tls" or "metrics" serves that; any other is plain. */
bool systemd_adopt_sockets(GPtrArray *listeners, GError **error);
void systemd_notify(const char *state);

#endif
