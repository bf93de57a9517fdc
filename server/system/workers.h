/* Runs the hard computer's searches on a few threads, each on its own copy of the board. */
#ifndef INAROW_SERVER_SYSTEM_WORKERS_H
#define INAROW_SERVER_SYSTEM_WORKERS_H

#include <event2/event.h>

#include "server/core/hub.h"

typedef struct Workers Workers;
/* Called on the loop's thread, and never for a search that was cancelled. */
typedef void WorkersDone(void *context, Ticket ticket, Cell cell);

/* The threads start with the first searches. */
Workers *workers_new(struct event_base *base, WorkersDone *done, void *context, GError **error);
/* Calls off whatever is under way. */
void workers_free(Workers *workers);

/* The budget runs from now, so that waiting in the queue counts against it. */
void workers_search(Workers *workers, Ticket ticket, const Board *board, Millis budget,
                    uint64_t seed);
void workers_cancel(Workers *workers, Ticket ticket);

#endif
