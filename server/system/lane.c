#include "server/system/lane.h"

#include <pthread.h>

#include "server/system/mailbox.h"

struct Lane {
    LaneWork work;
    Mailbox *mailbox;
    bool started;
    pthread_t thread;
    pthread_mutex_t lock; /* over all that follows */
    pthread_cond_t changed;
    GQueue jobs;
    bool stopping;
};

/* It puts an unfinished one back first. NULL once it is to stop. */
static void *take_job(Lane *self, void *unfinished)
{
    pthread_mutex_lock(&self->lock);
    if (unfinished)
        g_queue_push_tail(&self->jobs, unfinished);
    while (!self->stopping && !self->jobs.head)
        pthread_cond_wait(&self->changed, &self->lock);
    void *job = self->stopping ? NULL : g_queue_pop_head(&self->jobs);
    pthread_mutex_unlock(&self->lock);
    return job;
}

static void *run(void *argument)
{
    Lane *self = argument;

    mailbox_lower_priority(self->work.niceness);
    for (void *job = NULL; (job = take_job(self, job));)
        if (self->work.step(job, self->work.context))
            mailbox_post(self->mailbox, g_steal_pointer(&job));
    return NULL;
}

static void on_finished(gpointer job, gpointer argument)
{
    const Lane *self = argument;

    self->work.finish(job, self->work.context);
    self->work.free(job);
}

Lane *lane_new(struct event_base *base, const LaneWork *work, GError **error)
{
    g_autofree Lane *self = g_new(Lane, 1);

    *self = (Lane){*work, mailbox_new(base, on_finished, self, error),
                   .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    return self->mailbox ? g_steal_pointer(&self) : NULL;
}

void lane_free(Lane *lane)
{
    pthread_mutex_lock(&lane->lock);
    lane->stopping = true;
    pthread_cond_signal(&lane->changed);
    pthread_mutex_unlock(&lane->lock);
    if (lane->started)
        pthread_join(lane->thread, NULL);
    g_queue_clear_full(&lane->jobs, lane->work.free);
    mailbox_free(lane->mailbox, lane->work.free);
    g_free(lane);
}

void lane_add(Lane *lane, void *job)
{
    lane->started = lane->started || pthread_create(&lane->thread, NULL, run, lane) == 0;
    if (!lane->started) {
        while (!lane->work.step(job, lane->work.context))
            continue;
        mailbox_post(lane->mailbox, job);
        return;
    }
    pthread_mutex_lock(&lane->lock);
    g_queue_push_tail(&lane->jobs, job);
    pthread_cond_signal(&lane->changed);
    pthread_mutex_unlock(&lane->lock);
}
