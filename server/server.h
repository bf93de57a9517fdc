/* The running server: the order in which its parts start and stop. */
#ifndef INAROW_SERVER_SERVER_H
#define INAROW_SERVER_SERVER_H

#include "server/parts.h"

/* Takes over the settings. Whether or not it succeeds, server_stop() must follow. */
bool server_start(Server *server, const Options *options, Settings *settings, GError **error);
void server_stop(Server *server);

/* Puts the server's settings in force. */
void server_apply_settings(Server *server);
/* On failure the old certificate stays. */
bool server_load_certificate(Server *server, const Settings *settings, GError **error);

/* For a server that has started without it. False only for a fault that will not pass. */
bool server_open_store(Server *server, GError **error);
/* The time in which the server has run. */
Moment server_now(Server *server);
/* How often server_now() must be called, so that a stall is noticed; 0 while no one's time runs. */
Millis server_beat(const Server *server);

#endif
