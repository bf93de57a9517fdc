#include "server/system/log.h"

#include "common/base/text.h"

enum { LINE_LENGTH_MAX = 1000, BURST_LINES = 200, LINES_A_SECOND = 10, REPORT_EVERY_TICKS = 10 };

static struct {
    LogLevel level;
    /* By level, so that chatter cannot crowd out an error. */
    int used[LOG_LEVEL_DEBUG + 1];
    int64_t left_out;
    int ticks;
} logger = {.level = LOG_LEVEL_INFO};

void log_set_level(LogLevel level)
{
    logger.level = level;
}

G_GNUC_PRINTF(2, 0) static void emit(LogLevel level, const char *format, va_list arguments)
{
    char raw[LINE_LENGTH_MAX];

    g_vsnprintf(raw, sizeof raw, format, arguments);
    g_autofree char *text = text_safe(raw, sizeof raw);
    logger.left_out += !log_sink_add(level, text);
}

void log_flush(void)
{
    logger.left_out += log_sink_flush();
}

void log_kept_va(const char *format, va_list arguments)
{
    if (LOG_LEVEL_INFO <= logger.level)
        emit(LOG_LEVEL_INFO, format, arguments);
}

void log_line(LogLevel level, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    if (level <= logger.level)
        emit(level, format, arguments);
    va_end(arguments);
    log_flush();
}

void log_always(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    emit(LOG_LEVEL_INFO, format, arguments);
    va_end(arguments);
    log_flush();
}

void log_limited_va(LogLevel level, const char *format, va_list arguments)
{
    if (level > logger.level)
        return;
    if (logger.used[level] == BURST_LINES) {
        logger.left_out++;
        return;
    }
    logger.used[level]++;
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
    const int64_t count = logger.left_out;

    if (count > 0)
        log_line(LOG_LEVEL_WARN, "%" G_GINT64_FORMAT " lines were left out of the log", count);
    /* If that line was left out too, the count stands. */
    if (logger.left_out == count)
        logger.left_out = 0;
}

void log_tick(void)
{
    for (LogLevel level = LOG_LEVEL_ERROR; level <= LOG_LEVEL_DEBUG; level++)
        logger.used[level] = MAX(logger.used[level] - LINES_A_SECOND, 0);
    logger.ticks = (logger.ticks + 1) % REPORT_EVERY_TICKS;
    if (logger.ticks == 0)
        report_left_out();
}

void log_close(void)
{
    report_left_out();
    log_sink_close();
}
