/* Printed lines and typed answers. While it waits for an answer, the console shows whatever the
 * server sends. Input that is no terminal is read only when a prompt is due. */
#ifndef INAROW_CLIENT_PLAIN_CONSOLE_H
#define INAROW_CLIENT_PLAIN_CONSOLE_H

#include "client/net/session.h"
#include "common/protocol/framing.h"

typedef struct {
    Session *session;
    const Model *model;
    TextWriter writer; /* what is put here is printed before the next wait */
    Framer input;
    bool interactive;
    bool mid_line; /* a prompt stands on the last line */
    bool ended;    /* by the end of input, a signal, a failure or the player's wish */
} Console;

void console_open(Console *console, Session *session);
void console_close(Console *console);
/* Prints a state, or another message, from the player's side. */
void console_show(Console *console, const Message *message);

/* Prints the prompt, and returns the next line as a new string. It returns NULL as soon as anything
 * else has been shown, for the caller to look at the model again. Unless the prompt is `due`, only
 * a terminal is read. */
char *console_ask(Console *console, const char *prompt, bool due);
/* Asks until a line comes. NULL at the end. */
char *console_ask_firmly(Console *console, const char *prompt);
/* Waits until no request is open. Returns the last reply, or NULL if there is none. */
const Message *console_settle(Console *console);

#endif
