/* Keeps a session logged in, and with its tournament, from one connection to the next. */
#ifndef INAROW_CLIENT_NET_MEMBERSHIP_H
#define INAROW_CLIENT_NET_MEMBERSHIP_H

#include "client/net/state.h"

void membership_open(Session *session);
/* On a new connection, before anything else is asked. */
void membership_greet(Session *session);
/* True if that is all there is to the message. */
bool membership_take(Session *session, const Message *message, unsigned traits);

#endif
