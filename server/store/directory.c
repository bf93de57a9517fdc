#include "server/store/directory.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "common/base/error.h"

int directory_lock(const char *path, GError **error)
{
    const int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

    if (fd >= 0 && access(path, W_OK | X_OK) == 0 && flock(fd, LOCK_EX | LOCK_NB) == 0)
        return fd;
    if (errno == EWOULDBLOCK)
        problem(error, "the data directory %s is in use by another inarowd", path);
    else
        problem_errno(error, "cannot use the data directory %s", path);
    if (fd >= 0)
        close(fd);
    return -1;
}

char *directory_database(const char *path)
{
    return g_build_filename(path, "games.db", NULL);
}
