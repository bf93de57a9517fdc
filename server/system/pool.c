#include "server/system/pool.h"

#include <pthread.h>

#include "server/system/mailbox.h"

enum { CORES_MAX = 8 };

/* A place in a queue that has the least served first. */
typedef struct {
    GList link;   /* its data is NULL while it is not queued */
    int64_t used; /* microseconds of work; a newcomer starts equal to the others, not at 0 */
} Turn;

/* The jobs of one class for one address. */
typedef struct {
    Turn turn;
    uint64_t number;
    int jobs;    /* the loop's alone */
    int running; /* this and the queue are under the lock */
    GQueue queue;
    atomic_int queue_length;
} Requester;

/* The threads of one class. */
typedef struct {
    Pool *pool;
    const JobKind *kind;
    int per_requester; /* the most jobs that run for one requester */
    int threads_max;
    int thread_count;
    int jobs;
    pthread_t threads[CORES_MAX + 1];
    GHashTable *requesters; /* by number; the loop's alone, like the counts */
    atomic_int requesters_waiting;
    pthread_cond_t has_work;
    GQueue turns; /* the requesters that wait for nothing but a thread; under the lock, like the
                     next */
    int64_t
        last_used; /* the time that the requester last served had used: where a newcomer starts */
} Workers;

struct PoolJob {
    Turn turn;
    Workers *workers;
    Requester *requester;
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
    Workers classes[JOB_CLASSES];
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

/* Under the lock, after any change to the requester. */
static void requeue_requester(Workers *workers, Requester *requester)
{
    unqueue_turn(&workers->turns, &requester->turn);
    if (requester->queue.length > 0 && requester->running < workers->per_requester) {
        requester->turn.used = MAX(requester->turn.used, workers->last_used);
        queue_turn(&workers->turns, &requester->turn);
        pthread_cond_signal(&workers->has_work);
    }
    atomic_store(&requester->queue_length, (int)requester->queue.length);
    atomic_store(&workers->requesters_waiting, (int)workers->turns.length);
}

/* NULL once the pool is to stop. */
static PoolJob *take_job(Workers *workers)
{
    Pool *pool = workers->pool;
    PoolJob *job = NULL;

    pthread_mutex_lock(&pool->lock);
    while (!pool->stopping && !workers->turns.head)
        pthread_cond_wait(&workers->has_work, &pool->lock);
    if (!pool->stopping) {
        Requester *requester = pop_turn(&workers->turns);

        job = pop_turn(&requester->queue);
        workers->last_used = requester->turn.used;
        requester->running++;
        requeue_requester(workers, requester);
    }
    pthread_mutex_unlock(&pool->lock);
    return job;
}

static void run_step(PoolJob *job)
{
    Pool *pool = job->workers->pool;
    const int64_t began = g_get_monotonic_time();

    job->result.waited += job->asked ? (began - job->asked) / 1000 : 0;
    job->asked = 0;
    const bool done = pool_is_cancelled(job) || job->workers->kind->step(job->work, &job->result);
    const int64_t used = g_get_monotonic_time() - began;

    pthread_mutex_lock(&pool->lock);
    job->turn.used += used;
    job->requester->turn.used += used;
    job->requester->running--;
    if (!done)
        queue_turn(&job->requester->queue, &job->turn);
    requeue_requester(job->workers, job->requester);
    pthread_mutex_unlock(&pool->lock);
    if (done)
        mailbox_post(pool->mailbox, job);
}

static void *run_thread(void *argument)
{
    Workers *workers = argument;

    mailbox_lower_priority(workers->kind->niceness);
    for (PoolJob *job; (job = take_job(workers));)
        run_step(job);
    return NULL;
}

static void free_job(gpointer data)
{
    PoolJob *job = data;

    job->workers->jobs--;
    if (--job->requester->jobs == 0)
        g_hash_table_remove(job->workers->requesters, &job->requester->number);
    job->workers->kind->close(job->work);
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

        pool->classes[class] = (Workers){
            pool,
            kinds[class],
            wide ? cores : 1,
            wide ? cores + 1 : 1,
            .requesters = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free),
            .has_work = PTHREAD_COND_INITIALIZER};
    }
    return g_steal_pointer(&pool);
}

static void cancel(gpointer number G_GNUC_UNUSED, gpointer job, gpointer unused G_GNUC_UNUSED)
{
    atomic_store(&((PoolJob *)job)->cancelled, true);
}

void pool_free(Pool *pool)
{
    g_hash_table_foreach(pool->jobs, cancel, NULL);
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_mutex_unlock(&pool->lock);
    for (Workers *workers = pool->classes; workers < pool->classes + JOB_CLASSES; workers++) {
        pthread_cond_broadcast(&workers->has_work);
        for (int i = 0; i < workers->thread_count; i++)
            pthread_join(workers->threads[i], NULL);
    }
    g_hash_table_unref(pool->jobs);
    for (Workers *workers = pool->classes; workers < pool->classes + JOB_CLASSES; workers++)
        g_hash_table_unref(workers->requesters);
    mailbox_free(pool->mailbox, NULL);
    g_free(pool);
}

static Requester *enter_requester(Workers *workers, uint64_t number)
{
    Requester *requester = g_hash_table_lookup(workers->requesters, &number);

    if (!requester) {
        requester = g_new0(Requester, 1);
        requester->number = number;
        g_hash_table_insert(workers->requesters, &requester->number, requester);
    }
    requester->jobs++;
    return requester;
}

void pool_start(Pool *pool, const JobOrder *order)
{
    Workers *workers = &pool->classes[order->ticket.class];
    Requester *requester = enter_requester(workers, order->origin);
    PoolJob *job = g_new(PoolJob, 1);

    *job = (PoolJob){.workers = workers,
                     requester,
                     workers->kind->open(order, job),
                     .result.ticket = order->ticket,
                     .asked = g_get_monotonic_time()};
    g_hash_table_insert(pool->jobs, &job->result.ticket.number, job);
    workers->jobs++;
    if (workers->thread_count < MIN(workers->threads_max, workers->jobs) &&
        pthread_create(&workers->threads[workers->thread_count], NULL, run_thread, workers) == 0)
        workers->thread_count++;

    pthread_mutex_lock(&pool->lock);
    job->turn.used = requester->queue.head ? ((const Turn *)requester->queue.head->data)->used : 0;
    queue_turn(&requester->queue, &job->turn);
    requeue_requester(workers, requester);
    pthread_mutex_unlock(&pool->lock);
    /* A system that allows no thread has the job done on the spot, in place of a game that hangs.
     */
    while (workers->thread_count == 0 && workers->turns.head)
        run_step(take_job(workers));
}

void pool_cancel(Pool *pool, uint64_t number)
{
    PoolJob *job = g_hash_table_lookup(pool->jobs, &number);

    if (!job)
        return;
    atomic_store(&job->cancelled, true);
    pthread_mutex_lock(&pool->lock);
    const bool was_queued = unqueue_turn(&job->requester->queue, &job->turn);
    requeue_requester(job->workers, job->requester);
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
        atomic_load(&job->requester->queue_length) + atomic_load(&job->workers->requesters_waiting);

    return (behind + job->workers->per_requester - 1) / job->workers->per_requester;
}
