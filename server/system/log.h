/* One line an event, to standard error, a file or syslog. For the main thread only. */
#ifndef INAROW_SERVER_SYSTEM_LOG_H
#define INAROW_SERVER_SYSTEM_LOG_H

#include "server/core/hub.h"

extern const char *const LOG_LEVEL_WORDS[];

void log_set_level(LogLevel level);
/* A NULL path means standard error or, when `detached`, syslog. A path that is already open is
 * kept, and so is the old destination on failure. */
bool log_open(const char *path, bool detached, GError **error);
void log_close(void);

void log_line(LogLevel level, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* As `info`, whatever the level: for what scripts wait for. */
void log_always(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* For whatever a peer can cause. Past a steady rate, lines are counted in place of written. */
void log_limited(LogLevel level, const char *format, ...) G_GNUC_PRINTF(2, 3);
void log_limited_va(LogLevel level, const char *format, va_list arguments) G_GNUC_PRINTF(2, 0);
/* To be called every second: renews the allowance, and says how many lines were left out. */
void log_tick(void);

#endif
