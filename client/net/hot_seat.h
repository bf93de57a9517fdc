/* Two people at one keyboard hold one connection each. The player sees only replies, and so each
 * change once; and whatever one of them offers, the other accepts. */
#ifndef INAROW_CLIENT_NET_HOT_SEAT_H
#define INAROW_CLIENT_NET_HOT_SEAT_H

#include "client/net/state.h"

/* Whether the player is to see the message that has just come over this link. */
bool hot_seat_admits(Session *session, const Link *link);

#endif
