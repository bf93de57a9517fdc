/* Reviews games, a move of each in turn, on a thread that gives way to every other. */
#ifndef INAROW_SERVER_SYSTEM_REVIEWER_H
#define INAROW_SERVER_SYSTEM_REVIEWER_H

#include "server/core/hub.h"
#include "server/system/lane.h"

typedef struct Reviewer Reviewer;

Reviewer *reviewer_new(struct event_base *base, Hub *hub, GError **error);
void reviewer_free(Reviewer *reviewer);
void reviewer_start(Reviewer *reviewer, uint64_t number, const Board *board);
void reviewer_cancel(Reviewer *reviewer, uint64_t number);

#endif
