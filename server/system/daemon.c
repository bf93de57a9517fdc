#include "server/system/daemon.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/problem.h"

enum { DESCRIPTORS_MOST = 1 << 20 };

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

static bool lock_and_write(int fd, const char *path, GError **error)
{
    if (flock(fd, LOCK_EX | LOCK_NB) != 0)
        return errno == EWOULDBLOCK
                   ? problem(error, "the pid file %s is locked: another inarowd is running", path)
                   : problem_errno(error, "cannot lock the pid file %s", path);
    return (ftruncate(fd, 0) == 0 && dprintf(fd, "%ld\n", (long)getpid()) > 0) ||
           problem_errno(error, "cannot write the pid file %s", path);
}

bool pidfile_take(Pidfile *pidfile, const char *path, GError **error)
{
    const int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW | O_NOCTTY, 0644);

    if (fd < 0)
        return problem_errno(error, "cannot open the pid file %s", path);
    if (!lock_and_write(fd, path, error)) {
        close(fd);
        return false;
    }
    *pidfile = (Pidfile){g_strdup(path), fd};
    return true;
}

void pidfile_release(Pidfile *pidfile)
{
    if (!pidfile->path)
        return;
    /* After --user it may be out of reach. Emptied, it at least names no other process. */
    if (unlink(pidfile->path) != 0 && ftruncate(pidfile->fd, 0) != 0)
        perror(pidfile->path);
    close(pidfile->fd);
    g_clear_pointer(&pidfile->path, g_free);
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

int64_t daemon_raise_descriptor_limit(void)
{
    struct rlimit limit = {0};

    getrlimit(RLIMIT_NOFILE, &limit);
    const struct rlimit raised = {MIN(limit.rlim_max, DESCRIPTORS_MOST), limit.rlim_max};
    if (raised.rlim_cur > limit.rlim_cur && setrlimit(RLIMIT_NOFILE, &raised) == 0)
        limit = raised;
    return (int64_t)MIN(limit.rlim_cur, DESCRIPTORS_MOST);
}
