/* How settings reach the server's parts, at its start and on SIGHUP. */
#ifndef INAROW_SERVER_RELOAD_H
#define INAROW_SERVER_RELOAD_H

#include "server/server.h"

/* Puts the server's settings in force. */
void reload_apply(Server *server);
/* On failure the old certificate stays. */
bool reload_certificate(Server *server, const Settings *settings, GError **error);
/* Reads the configuration again. If it is bad, the old settings stay in force. */
void reload_all(Server *server);

#endif
