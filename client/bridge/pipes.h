/* The pipes to an engine's process: commands in, lines out. */
#ifndef INAROW_CLIENT_BRIDGE_PIPES_H
#define INAROW_CLIENT_BRIDGE_PIPES_H

#include <sys/types.h>

#include "client/base/child.h"
#include "client/bridge/program.h"
#include "common/protocol/framing.h"
#include "common/protocol/message.h"

typedef struct {
    pid_t child; /* 0 while none runs */
    Guard guard;
    int to;
    int from;
    Framer lines;
    GString *queued;
} Pipes;

bool pipes_open(Pipes *pipes, const Program *program, GError **error);
/* Whether it has read all that it was sent. */
bool pipes_are_drained(const Pipes *pipes);
/* Gives it that long to exit, and then kills it. Returns its wait status. */
int pipes_close(Pipes *pipes, Millis patience);

/* Never blocks: an engine that lets its pipe fill up will be found not to answer. */
void pipes_send(Pipes *pipes, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The line goes with the next one that is sent, so that the program wakes only once. */
void pipes_queue(Pipes *pipes, const char *format, ...) G_GNUC_PRINTF(2, 3);
void pipes_write(const Pipes *pipes, const GString *bytes);
/* For a program that stops at the end of its input. */
void pipes_end_input(Pipes *pipes);
/* Returns the number of bytes that came. */
size_t pipes_read(Pipes *pipes);
/* The next line that is not empty, as a new string that is safe to show, or NULL. */
char *pipes_take_line(Pipes *pipes);

#endif
