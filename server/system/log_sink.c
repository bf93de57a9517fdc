#include "server/system/log_sink.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <syslog.h>
#include <time.h>
#include <unistd.h>

#include "common/base/error.h"

enum { UNWRITTEN_MAX = 256 << 10, LAST_WAIT_MS = 300 };

typedef enum { SINK_STREAM, SINK_JOURNAL, SINK_SYSLOG } SinkKind;

const char *const LOG_LEVEL_WORDS[] = {"error", "warn", "info", "debug", NULL};

static struct {
    int fd;
    SinkKind kind;
    GString *unwritten;
} sink = {.fd = STDERR_FILENO};

static bool is_open_already(const char *path)
{
    struct stat named;
    struct stat held;

    return sink.fd > STDERR_FILENO && stat(path, &named) == 0 && fstat(sink.fd, &held) == 0 &&
           named.st_dev == held.st_dev && named.st_ino == held.st_ino;
}

static void replace(int fd, SinkKind kind)
{
    log_sink_flush();
    if (sink.fd > STDERR_FILENO)
        close(sink.fd);
    sink.fd = fd;
    sink.kind = kind;
}

static bool is_journal(int fd)
{
    struct stat status;

    if (fstat(fd, &status) != 0)
        return false;
    g_autofree char *identity =
        g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    return g_strcmp0(g_getenv("JOURNAL_STREAM"), identity) == 0;
}

bool log_sink_open(const char *path, bool detached, GError **error)
{
    if (!path && !detached) {
        replace(STDERR_FILENO, is_journal(STDERR_FILENO) ? SINK_JOURNAL : SINK_STREAM);
        return true;
    }
    if (path && is_open_already(path))
        return true;
    /* syslog() itself waits for the reader. */
    const int fd =
        path ? open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NOCTTY | O_NONBLOCK, 0640)
             : socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (fd < 0)
        return problem_errno(error, "cannot open the log file %s", path ? path : _PATH_LOG);
    replace(fd, path ? SINK_STREAM : SINK_SYSLOG);
    return true;
}

static void put_time(GString *out)
{
    static char stamp[sizeof "-2147483648-01-01T00:00:00"];
    static time_t stamped;
    const int64_t millis = g_get_real_time() / 1000;
    const time_t seconds = (time_t)(millis / 1000);
    struct tm parts;

    if (seconds != stamped && gmtime_r(&seconds, &parts))
        strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%S", &parts);
    stamped = seconds;
    g_string_append(out, stamp);
    g_string_append_c(out, '.');
    for (int unit = 100; unit > 0; unit /= 10)
        g_string_append_c(out, (char)('0' + millis / unit % 10));
    g_string_append(out, "Z ");
}

bool log_sink_add(LogLevel level, const char *text)
{
    static const int priorities[] = {LOG_ERR, LOG_WARNING, LOG_INFO, LOG_DEBUG};

    if (!sink.unwritten)
        sink.unwritten = g_string_new(NULL);
    GString *out = sink.unwritten;
    if (out->len > UNWRITTEN_MAX)
        return false;
    if (sink.kind == SINK_SYSLOG) {
        g_string_append_printf(out, "<%d>inarowd[%ld]: ", LOG_DAEMON | priorities[level],
                               (long)getpid());
    } else if (sink.kind == SINK_JOURNAL) {
        g_string_append_printf(out, "<%d>", priorities[level]);
    } else {
        put_time(out);
        g_string_append_c(g_string_append(out, LOG_LEVEL_WORDS[level]), ' ');
    }
    g_string_append_c(g_string_append(out, text), '\n');
    return true;
}

/* Whole lines: one for syslog, else as many as a pipe that is ready takes at once. */
static size_t next_piece(const char *bytes, size_t length)
{
    const char *end = sink.kind == SINK_SYSLOG ? memchr(bytes, '\n', length)
                                               : memrchr(bytes, '\n', MIN(length, PIPE_BUF));

    return end ? (size_t)(end + 1 - bytes) : MIN(length, PIPE_BUF);
}

/* Like write(), with EAGAIN where the reader is not ready within the wait. */
static ssize_t write_piece(const char *bytes, size_t length, int wait_ms)
{
    static const struct sockaddr_un syslogd = {AF_UNIX, _PATH_LOG};

    if (sink.kind == SINK_SYSLOG)
        return sendto(sink.fd, bytes, length, 0, (const struct sockaddr *)&syslogd, sizeof syslogd);
    if (poll(&(struct pollfd){.fd = sink.fd, .events = POLLOUT}, 1, wait_ms) > 0)
        return write(sink.fd, bytes, length);
    errno = EAGAIN;
    return -1;
}

static int64_t flush(int wait_ms)
{
    GString *out = sink.unwritten;
    int64_t lost = 0;
    size_t done = 0;

    while (out && done < out->len) {
        const size_t piece = next_piece(out->str + done, out->len - done);
        const ssize_t written = write_piece(out->str + done, piece, wait_ms);

        if (written < 0 && (errno == EAGAIN || errno == EINTR))
            break;
        for (size_t i = 0; written <= 0 && i < piece; i++)
            lost += out->str[done + i] == '\n';
        done += written > 0 ? (size_t)written : piece;
    }
    if (done > 0)
        g_string_erase(out, 0, (gssize)done);
    return lost;
}

int64_t log_sink_flush(void)
{
    return flush(0);
}

void log_sink_close(void)
{
    flush(LAST_WAIT_MS);
    if (sink.unwritten)
        g_string_free(g_steal_pointer(&sink.unwritten), TRUE);
    replace(STDERR_FILENO, SINK_STREAM);
}
