#include "server/store/directory.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/error.h"
#include "server/system/log.h"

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

/* SQLite would drop a log that it cannot place, and with it the newest moves. A log that starts
 * with zeros never reached the disk, as after a power cut. */
static bool check_log(const char *log, bool has_database, GError **error)
{
    static const char magic[] = "\x37\x7f\x06";
    static const char zeros[sizeof magic] = "";
    char start[sizeof magic - 1];
    const int fd = open(log, O_RDONLY | O_CLOEXEC);

    if (fd < 0)
        return true;
    const bool is_empty =
        read(fd, start, sizeof start) != sizeof start || memcmp(start, zeros, sizeof start) == 0;
    close(fd);
    if (!is_empty && !has_database)
        return problem(
            error, "the store is damaged: %s is there, but its database is missing or empty", log);
    return is_empty || memcmp(start, magic, sizeof start) == 0 ||
           problem(error, "the store is damaged: %s is no write-ahead log", log);
}

char *directory_database(const char *path, GError **error)
{
    g_autofree char *database = g_build_filename(path, "games.db", NULL);
    g_autofree char *log = g_strconcat(database, "-wal", NULL);
    struct stat status;
    const bool exists = stat(database, &status) == 0 && status.st_size > 0;

    if (!check_log(log, exists, error))
        return NULL;
    /* SQLite would let everyone read it. */
    const int fd = exists ? -1 : open(database, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (fd >= 0) {
        log_line(LOG_LEVEL_INFO, "starting a new store, %s", database);
        close(fd);
    }
    return g_steal_pointer(&database);
}
