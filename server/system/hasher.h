/* Hashes passwords with Argon2id, one at a time on a thread of its own. So a flood of logins takes
 * one core at a low priority, and the memory of one hash. */
#ifndef INAROW_SERVER_SYSTEM_HASHER_H
#define INAROW_SERVER_SYSTEM_HASHER_H

#include <event2/event.h>

#include "server/core/base/ports.h"

typedef struct Hasher Hasher;
/* Called on the loop's thread. */
typedef void HasherDone(void *context, const PasswordResult *result);

Hasher *hasher_new(struct event_base *base, HasherDone *done, void *context, GError **error);
void hasher_free(Hasher *hasher);
void hasher_start(Hasher *hasher, const PasswordJob *job);

#endif
