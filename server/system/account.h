/* The user that the server runs as, and the files that are made for them. */
#ifndef INAROW_SERVER_SYSTEM_ACCOUNT_H
#define INAROW_SERVER_SYSTEM_ACCOUNT_H

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    uid_t uid;
    gid_t gid;
    const char *name; /* NULL for the present user */
} Account;

/* A NULL name is the present user. */
bool account_find(const char *name, Account *account, GError **error);
/* For good, and with that user's groups in place of ours. */
bool account_become(const Account *account, GError **error);

/* Neither changes what is there already. */
bool account_make_directory(const Account *account, const char *path, GError **error);
void account_make_file(const Account *account, const char *path);

#endif
