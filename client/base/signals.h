/* Signals arrive only while the client waits, so that it always leaves by its ordinary way out. */
#ifndef INAROW_CLIENT_BASE_SIGNALS_H
#define INAROW_CLIENT_BASE_SIGNALS_H

#include <poll.h>
#include <stdbool.h>

#include "common/protocol/message.h"

void signals_init(void);
/* poll(), until the moment on the steady clock. False if a signal cut it short. */
bool signals_poll(struct pollfd *fds, nfds_t count, Millis until);
bool signals_ask_to_end(void);
/* Dies of the signal that asked for the end, if there was one, as the shell expects. */
void signals_pass_on(void);
/* For a child, between fork and exec. */
void signals_restore(void);

#endif
