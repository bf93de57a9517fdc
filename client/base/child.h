/* A child process in a group of its own, so that it can be ended with all that it has started. */
#ifndef INAROW_CLIENT_BASE_CHILD_H
#define INAROW_CLIENT_BASE_CHILD_H

#include <sys/types.h>

#include "common/protocol/message.h"

/* The child gets fds[i] as its descriptor numbers[i]. Returns 0 on failure. */
pid_t child_start(char *const *argv, const int *fds, const int *numbers, size_t count,
                  GError **error);
bool child_has_exited(pid_t child);
/* Gives it this long to exit, kills its group, and returns its wait status. */
int child_end(pid_t child, Millis patience);

/* A process in a child's group that kills the group when this process dies, in whatever way. */
typedef struct {
    pid_t pid; /* 0 if none could be started */
    int fd;
} Guard;

Guard guard_start(pid_t child);
/* To follow child_end(). */
void guard_end(const Guard *guard);

#endif
