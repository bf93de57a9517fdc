#include "client/base/child.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <stdlib.h>
#include <sys/prctl.h>
#endif

#include "client/base/locale.h"
#include "client/base/signals.h"
#include "common/base/error.h"

enum { LOOK_EVERY_MS = 2 };

static void prepare(gpointer data G_GNUC_UNUSED)
{
    setpgid(0, 0);
    signals_restore();
    /* Outside the terminal's group, a write to standard error could otherwise stop it. */
    signal(SIGTTOU, SIG_IGN);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
}

pid_t child_start(char *const *argv, const int *fds, const int *numbers, size_t count,
                  GError **error)
{
    g_autoptr(GError) refusal = NULL;
    GPid child = 0;

    if (g_spawn_async_with_pipes_and_fds(
            NULL, (const char *const *)argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
            prepare, NULL, -1, -1, -1, fds, numbers, count, &child, NULL, NULL, NULL, &refusal))
        return child;
    const char *reason = strrchr(refusal->message, '(');
    problem(error, tr("cannot run %s %s"), argv[0], reason ? reason : refusal->message);
    return 0;
}

bool child_has_exited(pid_t child)
{
    siginfo_t info = {0};

    /* It is left unreaped, so that its group's number cannot go to another. */
    return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           info.si_pid == child;
}

int child_end(pid_t child, Millis patience)
{
    int status = 0;

    for (Millis waited = 0; waited < patience && !child_has_exited(child); waited += LOOK_EVERY_MS)
        g_usleep((gulong)LOOK_EVERY_MS * 1000);
    kill(-child, SIGKILL);
    kill(child, SIGKILL);
    waitpid(child, &status, 0);
    return status;
}

static void join_group(gpointer child)
{
    if (setpgid(0, GPOINTER_TO_INT(child)) != 0)
        _exit(EXIT_FAILURE);
}

Guard guard_start(pid_t child)
{
    const char *const argv[] = {"/bin/sh", "-c", "read -r line; kill -9 0", NULL};
    Guard guard = {0};

    g_spawn_async_with_pipes(
        NULL, (char **)argv, NULL,
        G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL,
        join_group, GINT_TO_POINTER(child), &guard.pid, &guard.fd, NULL, NULL, NULL);
    return guard;
}

void guard_end(const Guard *guard)
{
    if (guard->pid == 0)
        return;
    close(guard->fd);
    waitpid(guard->pid, NULL, 0);
}
