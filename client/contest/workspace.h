/* A temporary directory with a copy of each submission, so that no entrant sees another's files or
 * changes its own. It is deleted when this process ends, in whatever way. */
#ifndef INAROW_CLIENT_CONTEST_WORKSPACE_H
#define INAROW_CLIENT_CONTEST_WORKSPACE_H

#include "client/contest/entrant.h"

#include <sys/types.h>

typedef struct {
    char *path;
    pid_t remover;
    int lifeline; /* the remover acts once this is closed */
} Workspace;

bool workspace_open(Workspace *workspace, GError **error);
void workspace_close(Workspace *workspace);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Workspace, workspace_close)

/* Gives the entrant its directory and its digest. Returns the files' paths in that directory,
 * sorted, or NULL with the entrant's fault. Links are left out, and so are hidden files. */
GPtrArray *workspace_copy(const Workspace *workspace, Entrant *entrant, int number,
                          bool follows_link);

#endif
