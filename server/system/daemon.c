#include "server/system/daemon.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/error.h"

enum { DESCRIPTORS_MAX = 1 << 20 };

static int ready_fd = -1;

static G_GNUC_NORETURN void wait_for_child(pid_t child, int fd)
{
    char ready = 0;
    int status = 0;

    if (read(fd, &ready, 1) == 1)
        _exit(EXIT_SUCCESS);
    if (waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) != 0)
        _exit(WEXITSTATUS(status));
    fputs("inarowd: the server died before it was listening\n", stderr);
    _exit(EXIT_FAILURE);
}

bool daemon_detach(GError **error)
{
    int ends[2];

    if (pipe2(ends, O_CLOEXEC) != 0)
        return problem_errno(error, "cannot detach");
    const pid_t child = fork();
    if (child < 0)
        return problem_errno(error, "cannot detach");
    close(ends[child > 0 ? 1 : 0]);
    if (child > 0)
        wait_for_child(child, ends[0]);
    ready_fd = ends[1];
    return (setsid() >= 0 && chdir("/") == 0) || problem_errno(error, "cannot detach");
}

void daemon_ready(void)
{
    if (ready_fd < 0)
        return;
    const int null = open("/dev/null", O_RDWR | O_CLOEXEC);
    for (int fd = STDIN_FILENO; null >= 0 && fd <= STDERR_FILENO; fd++)
        dup2(null, fd);
    if (null >= 0)
        close(null);
    while (write(ready_fd, "", 1) < 0 && errno == EINTR)
        continue;
    close(ready_fd);
    ready_fd = -1;
}

void daemon_fill_standard_streams(void)
{
    int fd;

    do
        fd = open("/dev/null", O_RDWR);
    while (fd >= 0 && fd <= STDERR_FILENO);
    if (fd >= 0)
        close(fd);
}

void daemon_close_inherited(void)
{
    g_autoptr(GDir) open_now = g_dir_open("/proc/self/fd", 0, NULL);

    for (const char *name; open_now && (name = g_dir_read_name(open_now));) {
        const int fd = (int)g_ascii_strtoll(name, NULL, 10);
        /* Whatever came through exec lacks this flag, and all of our own have it. */
        if (fd > STDERR_FILENO && fcntl(fd, F_GETFD) == 0)
            close(fd);
    }
}

int64_t daemon_raise_descriptor_limit(void)
{
    struct rlimit limit = {0};

    getrlimit(RLIMIT_NOFILE, &limit);
    const struct rlimit raised = {MIN(limit.rlim_max, DESCRIPTORS_MAX), limit.rlim_max};
    if (raised.rlim_cur > limit.rlim_cur && setrlimit(RLIMIT_NOFILE, &raised) == 0)
        limit = raised;
    return (int64_t)MIN(limit.rlim_cur, DESCRIPTORS_MAX);
}
