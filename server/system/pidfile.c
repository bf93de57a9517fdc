#include "server/system/pidfile.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/error.h"

enum { PID_BYTES_MAX = 32 };

static bool lock_and_write(int fd, const char *path, GError **error)
{
    struct stat status;

    /* It is about to be overwritten, and deleted in the end. */
    if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > PID_BYTES_MAX)
        return problem(error, "%s exists, and is no pid file", path);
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
