/* How an engine or a bot is run, and where its remarks go. */
#ifndef INAROW_CLIENT_BRIDGE_PROGRAM_H
#define INAROW_CLIENT_BRIDGE_PROGRAM_H

#include <glib.h>
#include <stdbool.h>

#include "common/base/millis.h"

typedef struct {
    char **argv;
    int log;            /* takes its standard error and its remarks; -1 for our standard error */
    bool quiet;         /* they are dropped */
    int64_t memory_max; /* in bytes, for all its processes together; or 0 */
    Millis spent;       /* on its last move, as a Meter counts it */
} Program;

/* Splits it as a shell would, unless it is all the path of a program. NULL if quotes do not match.
 */
char **program_split_command(const char *command);

/* A line that it has printed, and that is no answer. */
void program_remark(const Program *program, const char *line);

/* A sentence for its author, even if it is quiet. */
void program_warn(const Program *program, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The last so many bytes of a log, as a new string that is safe to show and has its line breaks. */
char *program_log_tail(int log, size_t bytes);

#endif
