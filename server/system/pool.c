#include "server/system/pool.h"

#include <pthread.h>

#include "server/system/mailbox.h"

enum { CORES_MAX = 8 };

/* A place in a queue that has the least served first. */
typedef struct {
    GList link;   /* its data is NULL while it is not queued */
    int64_t used; /* in microseconds, from where the others stood when it came */
} Turn;

/* The jobs of one class for one address. */
typedef struct {
    Turn turn;
    uint64_t number;
    int jobs;    /* the loop's alone */
    int running; /* this and the queue are under the lock */
    GQueue queue;
    atomic_int queue_length;
} Owner;

/* The threads of one class. */
typedef struct {
    Pool *pool;
    const JobKind *kind;
    int an_owner; /* the most jobs that run for one owner */
    int threads_max;
    int thread_count;
    int jobs;
    pthread_t threads[CORES_MAX + 1];
    GHashTable *owners; /* by number; the loop's alone, like the counts */
    atomic_int owners_waiting;
    pthread_cond_t has_work;
    GQueue turns; /* the owners that wait for nothing but a thread; under the lock, like the next */
    int64_t level; /* of the last that was served */
} Crew;

struct PoolJob {
    Turn turn;
    Crew *crew;
    Owner *owner;
    void *work;
    JobResult result;
    int64_t asked; /* 0 once it has begun */
    atomic_bool cancelled;
};

struct Pool {
    PoolDone *done;
    void *context;
    Mailbox *mailbox;
    GHashTable *jobs; /* by number; the loop's alone */
    Crew crews[JOB_CLASSES];
    pthread_mutex_t lock;
    bool stopping;
};

static void queue_turn(GQueue *queue, Turn *turn)
{
    GList *before = queue->tail;

    while (before && ((const Turn *)before->data)->used > turn->used)
        before = before->prev;
    turn->link.data = turn;
    g_queue_insert_after_link(queue, before, &turn->link);
}

static void *pop_turn(GQueue *queue)
{
    return g_steal_pointer(&g_queue_pop_head_link(queue)->data);
}

static bool unqueue_turn(GQueue *queue, Turn *turn)
{
    const bool queued = g_steal_pointer(&turn->link.data) != NULL;

    if (queued)
        g_queue_unlink(queue, &turn->link);
    return queued;
}

/* Under the lock, after any change to the owner. */
static void requeue_owner(Crew *crew, Owner *owner)
{
    unqueue_turn(&crew->turns, &owner->turn);
    if (owner->queue.length > 0 && owner->running < crew->an_owner) {
        owner->turn.used = MAX(owner->turn.used, crew->level);
        queue_turn(&crew->turns, &owner->turn);
        pthread_cond_signal(&crew->has_work);
    }
    atomic_store(&owner->queue_length, (int)owner->queue.length);
    atomic_store(&crew->owners_waiting, (int)crew->turns.length);
}

/* NULL once the pool is to stop. */
static PoolJob *take_job(Crew *crew)
{
    Pool *pool = crew->pool;
    PoolJob *job = NULL;

    pthread_mutex_lock(&pool->lock);
    while (!pool->stopping && !crew->turns.head)
        pthread_cond_wait(&crew->has_work, &pool->lock);
    if (!pool->stopping) {
        Owner *owner = pop_turn(&crew->turns);

        job = pop_turn(&owner->queue);
        crew->level = owner->turn.used;
        owner->running++;
        requeue_owner(crew, owner);
    }
    pthread_mutex_unlock(&pool->lock);
    return job;
}

static void run_step(PoolJob *job)
{
    Pool *pool = job->crew->pool;
    const int64_t began = g_get_monotonic_time();

    job->result.waited += job->asked ? (began - job->asked) / 1000 : 0;
    job->asked = 0;
    const bool done = pool_is_cancelled(job) || job->crew->kind->step(job->work, &job->result);
    const int64_t used = g_get_monotonic_time() - began;

    pthread_mutex_lock(&pool->lock);
    job->turn.used += used;
    job->owner->turn.used += used;
    job->owner->running--;
    if (!done)
        queue_turn(&job->owner->queue, &job->turn);
    requeue_owner(job->crew, job->owner);
    pthread_mutex_unlock(&pool->lock);
    if (done)
        mailbox_post(pool->mailbox, job);
}

static void *run_thread(void *argument)
{
    Crew *crew = argument;

    mailbox_lower_priority(crew->kind->niceness);
    for (PoolJob *job; (job = take_job(crew));)
        run_step(job);
    return NULL;
}

static void free_job(gpointer data)
{
    PoolJob *job = data;

    job->crew->jobs--;
    if (--job->owner->jobs == 0)
        g_hash_table_remove(job->crew->owners, &job->owner->number);
    job->crew->kind->close(job->work);
    g_free(job);
}

static void on_finished(gpointer data, gpointer argument)
{
    const Pool *pool = argument;
    PoolJob *job = data;

    if (!pool_is_cancelled(job))
        pool->done(pool->context, &job->result);
    g_hash_table_remove(pool->jobs, &job->result.ticket.number);
}

Pool *pool_new(struct event_base *base, const JobKind *const kinds[JOB_CLASSES], PoolDone *done,
               void *context, GError **error)
{
    g_autofree Pool *pool = g_new(Pool, 1);
    const int cores = (int)MIN(g_get_num_processors(), CORES_MAX);

    *pool = (Pool){done, context, mailbox_new(base, on_finished, pool, error),
                   .lock = PTHREAD_MUTEX_INITIALIZER};
    if (!pool->mailbox)
        return NULL;
    pool->jobs = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_job);
    for (JobClass class = 0; class < JOB_CLASSES; class ++) {
        const bool wide = kinds[class]->uses_all_cores;

        pool->crews[class] =
            (Crew){pool,
                   kinds[class],
                   wide ? cores : 1,
                   wide ? cores + 1 : 1,
                   .owners = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free),
                   .has_work = PTHREAD_COND_INITIALIZER};
    }
    return g_steal_pointer(&pool);
}

static void call_off(gpointer number G_GNUC_UNUSED, gpointer job, gpointer unused G_GNUC_UNUSED)
{
    atomic_store(&((PoolJob *)job)->cancelled, true);
}

void pool_free(Pool *pool)
{
    g_hash_table_foreach(pool->jobs, call_off, NULL);
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_mutex_unlock(&pool->lock);
    for (Crew *crew = pool->crews; crew < pool->crews + JOB_CLASSES; crew++) {
        pthread_cond_broadcast(&crew->has_work);
        for (int i = 0; i < crew->thread_count; i++)
            pthread_join(crew->threads[i], NULL);
    }
    g_hash_table_unref(pool->jobs);
    for (Crew *crew = pool->crews; crew < pool->crews + JOB_CLASSES; crew++)
        g_hash_table_unref(crew->owners);
    mailbox_free(pool->mailbox, NULL);
    g_free(pool);
}

static Owner *enter_owner(Crew *crew, uint64_t number)
{
    Owner *owner = g_hash_table_lookup(crew->owners, &number);

    if (!owner) {
        owner = g_new0(Owner, 1);
        owner->number = number;
        g_hash_table_insert(crew->owners, &owner->number, owner);
    }
    owner->jobs++;
    return owner;
}

void pool_start(Pool *pool, const JobOrder *order)
{
    Crew *crew = &pool->crews[order->ticket.class];
    Owner *owner = enter_owner(crew, order->owner);
    PoolJob *job = g_new(PoolJob, 1);

    *job = (PoolJob){.crew = crew,
                     owner,
                     crew->kind->open(order, job),
                     .result.ticket = order->ticket,
                     .asked = g_get_monotonic_time()};
    g_hash_table_insert(pool->jobs, &job->result.ticket.number, job);
    crew->jobs++;
    if (crew->thread_count < MIN(crew->threads_max, crew->jobs) &&
        pthread_create(&crew->threads[crew->thread_count], NULL, run_thread, crew) == 0)
        crew->thread_count++;

    pthread_mutex_lock(&pool->lock);
    job->turn.used = owner->queue.head ? ((const Turn *)owner->queue.head->data)->used : 0;
    queue_turn(&owner->queue, &job->turn);
    requeue_owner(crew, owner);
    pthread_mutex_unlock(&pool->lock);
    /* A system that allows no thread has the job done on the spot, in place of a game that hangs.
     */
    while (crew->thread_count == 0 && crew->turns.head)
        run_step(take_job(crew));
}

void pool_cancel(Pool *pool, uint64_t number)
{
    PoolJob *job = g_hash_table_lookup(pool->jobs, &number);

    if (!job)
        return;
    atomic_store(&job->cancelled, true);
    pthread_mutex_lock(&pool->lock);
    const bool was_queued = unqueue_turn(&job->owner->queue, &job->turn);
    requeue_owner(job->crew, job->owner);
    pthread_mutex_unlock(&pool->lock);
    if (was_queued)
        g_hash_table_remove(pool->jobs, &number);
}

bool pool_is_cancelled(void *job)
{
    return atomic_load(&((PoolJob *)job)->cancelled);
}

int pool_backlog(const PoolJob *job)
{
    const int behind =
        atomic_load(&job->owner->queue_length) + atomic_load(&job->crew->owners_waiting);

    return (behind + job->crew->an_owner - 1) / job->crew->an_owner;
}
