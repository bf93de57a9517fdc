/* What the server's refusals and farewells mean for the player, in plain words. */
#ifndef INAROW_CLIENT_BASE_EXPLAIN_H
#define INAROW_CLIENT_BASE_EXPLAIN_H

#include "common/protocol/message.h"

/* A whole sentence for an `error`, `bye` or `notice`, as a new string. */
char *explain(const Message *message);

#endif
