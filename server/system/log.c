#include "server/system/log.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <syslog.h>
#include <time.h>
#include <unistd.h>

#include "common/base/error.h"
#include "common/base/text.h"

enum {
    LINE_LENGTH_MAX = 1000, /* characters, so that a line fits in one atomic write to a pipe */
    BURST_LINES = 200,
    LINES_A_SECOND = 10,
    REPORT_EVERY_TICKS = 10,
    SYSLOG = -1
};

const char *const LOG_LEVEL_WORDS[] = {"error", "warn", "info", "debug", NULL};

static struct {
    int fd;
    LogLevel level;
    /* By level, so that chatter cannot crowd out an error. */
    int used[LOG_LEVEL_DEBUG + 1];
    int64_t left_out;
    int ticks;
} sink = {.fd = STDERR_FILENO, .level = LOG_LEVEL_INFO};

void log_set_level(LogLevel level)
{
    sink.level = level;
}

static bool is_open_already(const char *path)
{
    struct stat named;
    struct stat held;

    return sink.fd > STDERR_FILENO && stat(path, &named) == 0 && fstat(sink.fd, &held) == 0 &&
           named.st_dev == held.st_dev && named.st_ino == held.st_ino;
}

static void replace(int fd)
{
    if (sink.fd > STDERR_FILENO)
        close(sink.fd);
    sink.fd = fd;
}

bool log_open(const char *path, bool detached, GError **error)
{
    if (!path) {
        if (detached)
            openlog("inarowd", LOG_PID | LOG_NDELAY, LOG_DAEMON);
        replace(detached ? SYSLOG : STDERR_FILENO);
        return true;
    }
    if (is_open_already(path))
        return true;
    const int fd = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NOCTTY, 0640);
    if (fd < 0)
        return problem_errno(error, "cannot open the log file %s", path);
    replace(fd);
    return true;
}

G_GNUC_PRINTF(2, 0) static void emit(LogLevel level, const char *format, va_list arguments)
{
    static const int priorities[] = {LOG_ERR, LOG_WARNING, LOG_INFO, LOG_DEBUG};
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    g_autofree char *text = text_safe(raw, LINE_LENGTH_MAX);

    if (sink.fd == SYSLOG) {
        syslog(priorities[level], "%s", text);
        return;
    }
    const int64_t millis = g_get_real_time() / 1000;
    const time_t seconds = (time_t)(millis / 1000);
    char stamp[sizeof "-2147483648-01-01T00:00:00"] = "";
    struct tm parts;
    if (gmtime_r(&seconds, &parts))
        strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%S", &parts);

    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "%s.%03dZ %s %s\n", stamp, (int)(millis % 1000), LOG_LEVEL_WORDS[level],
                    text);
    /* A reader that has stalled must not stall the games. */
    struct pollfd reader = {.fd = sink.fd, .events = POLLOUT};
    if (poll(&reader, 1, 0) == 0 || write(sink.fd, line->str, line->len) < 0)
        sink.left_out++;
}

void log_line(LogLevel level, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    if (level <= sink.level)
        emit(level, format, arguments);
    va_end(arguments);
}

void log_always(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    emit(LOG_LEVEL_INFO, format, arguments);
    va_end(arguments);
}

void log_limited_va(LogLevel level, const char *format, va_list arguments)
{
    if (level > sink.level)
        return;
    if (sink.used[level] == BURST_LINES) {
        sink.left_out++;
        return;
    }
    sink.used[level]++;
    emit(level, format, arguments);
}

void log_limited(LogLevel level, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    log_limited_va(level, format, arguments);
    va_end(arguments);
}

static void report_left_out(void)
{
    const int64_t count = sink.left_out;

    if (count > 0)
        log_line(LOG_LEVEL_WARN, "%" G_GINT64_FORMAT " lines were left out of the log", count);
    /* If that line was left out too, the count stands. */
    if (sink.left_out == count)
        sink.left_out = 0;
}

void log_tick(void)
{
    for (LogLevel level = LOG_LEVEL_ERROR; level <= LOG_LEVEL_DEBUG; level++)
        sink.used[level] = MAX(sink.used[level] - LINES_A_SECOND, 0);
    sink.ticks = (sink.ticks + 1) % REPORT_EVERY_TICKS;
    if (sink.ticks == 0)
        report_left_out();
}

void log_close(void)
{
    report_left_out();
    replace(STDERR_FILENO);
}
