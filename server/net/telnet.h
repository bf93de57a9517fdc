/* What telnet programs mix into their lines. No option is ever negotiated, so they all stay in
 * their plainest mode. */
#ifndef INAROW_SERVER_NET_TELNET_H
#define INAROW_SERVER_NET_TELNET_H

#include <stdbool.h>
#include <stddef.h>

/* IAC WONT TIMING-MARK. After Ctrl-C, telnet discards all output until it gets this. */
#define TELNET_INTERRUPT_ANSWER "\xff\xfc\x06"

/* Where the signal for Ctrl-C ends, or 0. */
size_t telnet_find_interrupt(const char *bytes, size_t length);
/* False if telnet_clean() would change nothing. */
bool telnet_has_controls(const char *line, size_t length);
/* Copies the line without telnet's commands and, unless it is JSON, without what has been erased.
 * Returns the new length, which is no greater. */
size_t telnet_clean(char *to, const char *line, size_t length);

#endif
