/* Where the log's lines go: standard error, the journal, a file or syslog. They are gathered, and
 * written without ever waiting, so that a reader that has stalled cannot stall the games. */
#ifndef INAROW_SERVER_SYSTEM_LOG_SINK_H
#define INAROW_SERVER_SYSTEM_LOG_SINK_H

#include "server/base/ports.h"

/* A NULL path means standard error or, when `detached`, syslog. A path that is already open is
 * kept, and so is the old destination on failure. */
bool log_sink_open(const char *path, bool detached, GError **error);
/* Gives a slow reader a last moment. */
void log_sink_close(void);

/* False if too much is unwritten, and the line is left out. */
bool log_sink_add(LogLevel level, const char *text);
/* Writes what can be written now. Returns the number of lines that a failure has lost. */
int64_t log_sink_flush(void);

extern const char *const LOG_LEVEL_WORDS[];

#endif
