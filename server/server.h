/* The running server: its parts, how they are set up, and the order in which they start and stop.
 */
#ifndef INAROW_SERVER_SERVER_H
#define INAROW_SERVER_SERVER_H

#include "server/config/options.h"
#include "server/net/metrics.h"
#include "server/system/pidfile.h"
#include "server/system/workers.h"

typedef struct {
    const Options *options;
    Settings *settings;
    int64_t descriptor_limit;
    Pidfile pidfile;
    int directory_lock;
    GPtrArray *listeners;
    Network network; /* holds the event base and the hub */
    Store *store;
    Workers *workers;
    Metrics *metrics;
} Server;

/* Takes over the settings. Whether or not it succeeds, server_stop() must follow. */
bool server_start(Server *server, const Options *options, Settings *settings, GError **error);
void server_stop(Server *server);

/* Puts the server's settings in force. */
void server_apply_settings(Server *server);
/* On failure the old certificate stays. */
bool server_load_certificate(Server *server, const Settings *settings, GError **error);

Moment server_now(void);

#endif
