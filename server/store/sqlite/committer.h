/* A thread that ends a transaction, so that the loop does not wait for the disk. Until it is done,
 * nothing else may use the connection. */
#ifndef INAROW_SERVER_STORE_SQLITE_COMMITTER_H
#define INAROW_SERVER_STORE_SQLITE_COMMITTER_H

#include <event2/event.h>

#include "server/store/sqlite/database.h"

typedef struct Committer Committer;
typedef void CommitDone(void *context, const GError *error);

/* `done` is called on the loop. NULL if the system allows no thread. */
Committer *committer_new(struct event_base *base, CommitDone *done, void *context);
/* Waits for a commit that is under way, and calls `done` for it. */
void committer_free(Committer *self);
void committer_start(Committer *self, const Database *database);
bool committer_is_busy(const Committer *self);

#endif
