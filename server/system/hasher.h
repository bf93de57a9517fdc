/* Hashes passwords with Argon2id, one at a time. So a flood of logins takes one core at a low
 * priority, and the memory of one hash. */
#ifndef INAROW_SERVER_SYSTEM_HASHER_H
#define INAROW_SERVER_SYSTEM_HASHER_H

#include "server/core/hub.h"
#include "server/system/lane.h"

Lane *hasher_new(struct event_base *base, Hub *hub, GError **error);
void hasher_start(Lane *hasher, const PasswordJob *job);

#endif
