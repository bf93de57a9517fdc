/* Runs the hard computer's searches on a few threads, each on its own copy of the board. The
 * threads serve addresses in turn, and no address gets all of them. */
#ifndef INAROW_SERVER_SYSTEM_WORKERS_H
#define INAROW_SERVER_SYSTEM_WORKERS_H

#include <event2/event.h>

#include "server/core/base/ports.h"

typedef struct Workers Workers;
/* Called on the loop's thread, and never for a search that was cancelled. */
typedef void WorkersDone(void *context, const SearchResult *result);

/* The threads start with the first searches. */
Workers *workers_new(struct event_base *base, WorkersDone *done, void *context, GError **error);
/* Calls off whatever is under way. */
void workers_free(Workers *workers);

/* The budget runs from now, so that waiting in the queue counts against it. */
void workers_search(Workers *workers, const Search *search);
void workers_cancel(Workers *workers, Ticket ticket);

#endif
