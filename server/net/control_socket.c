#include "server/net/control_socket.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define SOCKET_NAME "control"

/* By way of the descriptor, since the directory's own path may be too long for a socket. */
static struct sockaddr_un address_in(int directory)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};

    g_snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/" SOCKET_NAME,
               directory);
    return address;
}

static int fail(int fd)
{
    const int cause = errno;

    if (fd >= 0)
        close(fd);
    errno = cause;
    return -1;
}

int control_socket_listen(int directory)
{
    const struct sockaddr_un address = address_in(directory);
    const int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);

    control_socket_remove(directory);
    if (fd < 0 || bind(fd, (const struct sockaddr *)&address, sizeof address) != 0 ||
        fchmodat(directory, SOCKET_NAME, 0600, 0) != 0 || listen(fd, SOMAXCONN) != 0)
        return fail(fd);
    return fd;
}

int control_socket_connect(int directory)
{
    const struct sockaddr_un address = address_in(directory);
    const int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);

    return fd >= 0 && connect(fd, (const struct sockaddr *)&address, sizeof address) == 0
               ? fd
               : fail(fd);
}

void control_socket_remove(int directory)
{
    struct stat status;

    if (fstatat(directory, SOCKET_NAME, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
        S_ISSOCK(status.st_mode))
        unlinkat(directory, SOCKET_NAME, 0);
}
