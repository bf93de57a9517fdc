#include "server/system/lane.h"

#include <pthread.h>

#include "server/system/mailbox.h"

typedef struct {
    void *job;
    int64_t used; /* in microseconds, from where the others stood when it came */
} Turn;

struct Lane {
    LaneWork work;
    Mailbox *mailbox;
    bool started;
    pthread_t thread;
    pthread_mutex_t lock; /* over all that follows */
    pthread_cond_t changed;
    GQueue turns;  /* the least served first */
    int64_t level; /* of the last that was taken */
    bool stopping;
};

static gint compare_turns(gconstpointer queued, gconstpointer added, gpointer unused G_GNUC_UNUSED)
{
    return ((const Turn *)queued)->used <= ((const Turn *)added)->used ? -1 : 1;
}

/* It puts an unfinished one back first. NULL once it is to stop. */
static Turn *take_turn(Lane *self, Turn *unfinished)
{
    pthread_mutex_lock(&self->lock);
    if (unfinished)
        g_queue_insert_sorted(&self->turns, unfinished, compare_turns, NULL);
    while (!self->stopping && !self->turns.head)
        pthread_cond_wait(&self->changed, &self->lock);
    Turn *turn = self->stopping ? NULL : g_queue_pop_head(&self->turns);
    self->level = turn ? turn->used : self->level;
    pthread_mutex_unlock(&self->lock);
    return turn;
}

static void *run(void *argument)
{
    Lane *self = argument;

    mailbox_lower_priority(self->work.niceness);
    for (Turn *turn = NULL; (turn = take_turn(self, turn));) {
        const int64_t began = g_get_monotonic_time();
        const bool done = self->work.step(turn->job, self->work.context);

        turn->used += g_get_monotonic_time() - began;
        if (!done)
            continue;
        mailbox_post(self->mailbox, turn->job);
        g_clear_pointer(&turn, g_free);
    }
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
    for (Turn *turn; (turn = g_queue_pop_head(&lane->turns)); g_free(turn))
        lane->work.free(turn->job);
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
    const Turn *first = g_queue_peek_head(&lane->turns);
    g_queue_insert_sorted(&lane->turns,
                          g_memdup2(&(Turn){job, first ? first->used : lane->level}, sizeof(Turn)),
                          compare_turns, NULL);
    pthread_cond_signal(&lane->changed);
    pthread_mutex_unlock(&lane->lock);
}
