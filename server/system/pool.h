/* The threads that do all slow work. Each class of job has its own, at its own priority. They serve
 * the addresses in turn, and no address gets all the threads for searches. */
#ifndef INAROW_SERVER_SYSTEM_POOL_H
#define INAROW_SERVER_SYSTEM_POOL_H

#include <event2/event.h>
#include <stdatomic.h>

#include "server/base/job.h"

typedef struct Pool Pool;
typedef struct PoolJob PoolJob;

/* What a class of job does. */
typedef struct {
    int niceness;
    bool uses_all_cores; /* else it has one thread */
    /* Copies what it needs of the order, on the loop. */
    void *(*open)(const JobOrder *order, PoolJob *job);
    /* On a thread. Other jobs have their turn between steps. True once the result is filled in. */
    bool (*step)(void *work, JobResult *result);
    GDestroyNotify close;
} JobKind;

/* Called on the loop, and never for a job that was cancelled. */
typedef void PoolDone(void *context, const JobResult *result);

/* The threads start with the first jobs. */
Pool *pool_new(struct event_base *base, const JobKind *const kinds[JOB_CLASSES], PoolDone *done,
               void *context, GError **error);
/* Calls off whatever is under way. */
void pool_free(Pool *pool);
void pool_start(Pool *pool, const JobOrder *order);
void pool_cancel(Pool *pool, uint64_t number);

/* For a step, which should return soon once this is true. It takes a PoolJob. */
bool pool_is_cancelled(void *job);
/* How many times over the jobs that wait behind this one would fill the threads. */
int pool_backlog(const PoolJob *job);

#endif
