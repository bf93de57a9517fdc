/* One line an event. For the main thread only. */
#ifndef INAROW_SERVER_SYSTEM_LOG_H
#define INAROW_SERVER_SYSTEM_LOG_H

#include "server/system/log_sink.h"

void log_set_level(LogLevel level);
void log_close(void);

/* These two are written at once. */
void log_line(LogLevel level, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* As `info`, whatever the level: for what scripts wait for. */
void log_always(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* For whatever a peer can cause. Past a steady rate, lines are counted in place of written. */
void log_limited(LogLevel level, const char *format, ...) G_GNUC_PRINTF(2, 3);
void log_limited_va(LogLevel level, const char *format, va_list arguments) G_GNUC_PRINTF(2, 0);
/* To be called every second: renews the allowance, and says how many lines were left out. */
void log_tick(void);

/* For a game's start and result, which the limits on games already bound. */
void log_kept_va(const char *format, va_list arguments) G_GNUC_PRINTF(1, 0);
/* To be called before each wait. */
void log_flush(void);

#endif
