#include "server/store/sqlite/reserve.h"

#include <fcntl.h>
#include <glib.h>
#include <stdint.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* Enough to copy a whole write-ahead log into the database. On a small disk, that log is short. */
enum { RESERVE_MAX = 10 << 20, RESERVE_MIN = 256 << 10, SHARE_OF_FREE_ROOM = 4 };

static char *path_of(const char *database)
{
    return g_strconcat(database, "-reserve", NULL);
}

void reserve_keep(const char *database)
{
    g_autofree char *path = path_of(database);
    struct statvfs disk;

    if (access(path, F_OK) == 0 || statvfs(database, &disk) != 0)
        return;
    const uint64_t size =
        MIN((uint64_t)disk.f_bavail * disk.f_frsize / SHARE_OF_FREE_ROOM, RESERVE_MAX);
    const int fd =
        size < RESERVE_MIN ? -1 : open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (fd < 0)
        return;
    if (posix_fallocate(fd, 0, (off_t)size) != 0)
        unlink(path);
    close(fd);
}

bool reserve_release(const char *database)
{
    g_autofree char *path = path_of(database);

    return unlink(path) == 0;
}

int64_t reserve_spare_bytes(const char *database)
{
    enum { MARGIN_MAX = 64 << 20, MARGIN_SHARE_OF_DISK = 8 };
    struct statvfs disk;

    if (statvfs(database, &disk) != 0 || disk.f_blocks == 0)
        return INT64_MAX;
    return (int64_t)(disk.f_bavail * disk.f_frsize) -
           (int64_t)MIN(disk.f_blocks * disk.f_frsize / MARGIN_SHARE_OF_DISK, MARGIN_MAX);
}
