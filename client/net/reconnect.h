/* Keeps a session in touch with its server: notices silence, and connects again with back-off. */
#ifndef INAROW_CLIENT_NET_RECONNECT_H
#define INAROW_CLIENT_NET_RECONNECT_H

#include "client/net/state.h"

/* Whether a lost connection would be sought again unasked. */
bool reconnect_is_planned(const Session *session);
void reconnect_now(Session *session);
/* Whether nothing but its requests would be lost with the connection. */
bool reconnect_can_hang_up(const Session *session);
/* Without a word. The next request connects again. */
void reconnect_hang_up(Session *session);
void reconnect_on_welcome(Session *session);
void reconnect_on_message(Session *session);
void reconnect_finish(Session *session);
/* Deals with a broken link and with what is due. Returns when to look again. */
Millis reconnect_tend(Session *session);

#endif
