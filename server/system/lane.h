/* A thread of low priority that does jobs a step at a time, and gives each an equal share of its
 * time. It starts with the first job. */
#ifndef INAROW_SERVER_SYSTEM_LANE_H
#define INAROW_SERVER_SYSTEM_LANE_H

#include <event2/event.h>
#include <glib.h>
#include <stdbool.h>

typedef struct Lane Lane;

typedef struct {
    int niceness;
    /* On the lane's thread. True once the job is done. */
    bool (*step)(void *job, void *context);
    /* On the loop's. */
    GFunc finish;
    GDestroyNotify free;
    void *context;
} LaneWork;

Lane *lane_new(struct event_base *base, const LaneWork *work, GError **error);
void lane_free(Lane *lane);
/* A system that allows no thread has the job done on the spot. */
void lane_add(Lane *lane, void *job);

#endif
