/* Lines to and from a server, over a socket that never blocks. */
#ifndef INAROW_CLIENT_NET_LINK_H
#define INAROW_CLIENT_NET_LINK_H

#include <poll.h>

#include "client/base/options.h"
#include "common/protocol/message.h"

typedef struct Link Link;

/* Looks the host up, but does not connect yet. */
Link *link_new(const Options *options, GError **error);
/* Takes over a socket that is connected. It cannot connect again. */
Link *link_adopt(int fd);
void link_free(Link *link);

/* False if every server has had its turn since link_connect(). */
bool link_try_another(Link *link);
/* Starts over, with the server after the last one. */
void link_connect(Link *link);
/* Goes on to the next address if it is still connecting; otherwise it is broken from now on. */
void link_time_out(Link *link);
void link_break(Link *link, const char *cause);
/* NULL unless it is broken, and all that had come has been taken. */
const char *link_cause(Link *link);
/* It has broken on a line that is no message at all. */
bool link_is_garbled(const Link *link);

struct pollfd link_poll(const Link *link);
void link_pump(Link *link);
void link_send(Link *link, const char *line);
/* The next message, if a whole one has come. It replaces what `decoded` holds. One that cannot be
 * read has the type MESSAGE_UNKNOWN. */
bool link_receive(Link *link, Decoded *decoded);

#endif
