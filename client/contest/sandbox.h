/* Runs a stranger's program under bubblewrap: without the network, with the system's programs and
 * its own directory to read, a small /tmp to write in, and limits. */
#ifndef INAROW_CLIENT_CONTEST_SANDBOX_H
#define INAROW_CLIENT_CONTEST_SANDBOX_H

#include <glib.h>
#include <stdbool.h>

enum { SANDBOX_MEMORY_BYTES = 1 << 30, SANDBOX_FILE_BYTES = 64 << 20 };

typedef enum { SANDBOX_NONE, SANDBOX_RUNNING, SANDBOX_BUILDING } Confinement;

/* Fails with the cause if none can be made here. */
bool sandbox_check(const char *directory, GError **error);

/* The command, to be run in that directory, which a build may write in. As a new list. */
char **sandbox_command(Confinement confinement, const char *directory, char *const *command);

/* Makes a file of ours readable in a sandbox. */
void sandbox_give(const char *path);

#endif
