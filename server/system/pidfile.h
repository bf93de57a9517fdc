/* A pid file that is locked while the server runs, so that a stale one is no obstacle. */
#ifndef INAROW_SERVER_SYSTEM_PIDFILE_H
#define INAROW_SERVER_SYSTEM_PIDFILE_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *path;
    int fd;
} Pidfile;

bool pidfile_take(Pidfile *pidfile, const char *path, GError **error);
void pidfile_release(Pidfile *pidfile);

#endif
