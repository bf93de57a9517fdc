/* The banned addresses, and what the edges of several servers tell each other about addresses. */
#ifndef INAROW_SERVER_EDGE_ADDRESSES_H
#define INAROW_SERVER_EDGE_ADDRESSES_H

#include "server/edge/context.h"

typedef struct {
    Prefix target;
    Millis until; /* since 1970, or MILLIS_NEVER */
} Ban;

void edge_clear_bans(Edge *edge);
void edge_add_ban(Edge *edge, const Prefix *target, Millis until);
bool edge_is_banned(const Edge *edge, const Endpoint *endpoint);

/* HTTP and handshakes never reach the owner. So it gives relays its bans, unless they are still of
 * that edition, and they give it each address's work since the last time. */
bool edge_put_bans(const Edge *edge, uint64_t *edition, GString *out);
void edge_take_bans(Edge *edge, const char *lines, size_t length);
void edge_put_work(Edge *edge, GString *out);
void edge_take_work(Edge *edge, const char *lines, size_t length);

#endif
