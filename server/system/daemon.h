/* The process as a daemon: detaching, and its descriptors. */
#ifndef INAROW_SERVER_SYSTEM_DAEMON_H
#define INAROW_SERVER_SYSTEM_DAEMON_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Returns in the detached child only. It keeps the terminal's standard error until it is ready,
 * and the parent exits with 0 then, or with the child's status if that dies first. */
bool daemon_detach(GError **error);
void daemon_ready(void);

/* Makes sure that no file or socket can come to stand in for a closed standard stream. */
void daemon_fill_standard_streams(void);
/* Lets go of what a starting script may have left open, such as its lock. */
void daemon_close_inherited(void);
/* Raises it as far as it may go, and returns it. */
int64_t daemon_raise_descriptor_limit(void);

#endif
