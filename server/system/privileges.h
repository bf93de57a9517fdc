/* The user that the server runs as, and the files that are made for them. */
#ifndef INAROW_SERVER_SYSTEM_PRIVILEGES_H
#define INAROW_SERVER_SYSTEM_PRIVILEGES_H

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    uid_t uid;
    gid_t gid;
    const char *name; /* NULL for the present user */
} SystemUser;

/* A NULL name is the present user. */
bool privileges_find_user(const char *name, SystemUser *user, GError **error);
/* For good, and with that user's groups in place of ours. */
bool privileges_drop(const SystemUser *user, GError **error);

/* Neither changes what is there already. */
bool privileges_make_directory(const SystemUser *user, const char *path, GError **error);
void privileges_make_file(const SystemUser *user, const char *path);

#endif
