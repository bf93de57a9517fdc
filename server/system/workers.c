#include "server/system/workers.h"

#include <pthread.h>
#include <stdatomic.h>

#include "common/computer/decide.h"
#include "server/system/mailbox.h"

enum { CORES_MAX = 8, NICENESS = 10, SHARE_MIN_MICROS = 500 };

/* The searches for one address. */
typedef struct {
    uint64_t number;
    int jobs; /* the loop's alone */
    atomic_int queue_length;
    int running; /* this and the rest are under the lock */
    GQueue queue;
    GList turn_link;
} Owner;

typedef struct {
    Ticket ticket;
    Board *board;
    Rng rng;
    Level level;
    bool pressed;
    int64_t asked; /* in microseconds, like the next two */
    int64_t due;
    int64_t began;
    atomic_bool cancelled;
    bool queued;
    GameEvent decision;
    Owner *owner;
    Workers *workers;
    GList link;
} Job;

struct Workers {
    WorkersDone *done;
    void *context;
    GHashTable *jobs;   /* by ticket number; the loop's alone, like the next */
    GHashTable *owners; /* by number */
    Mailbox *mailbox;
    int cores; /* the most searches that run for one owner; there is one thread more */
    int thread_count;
    pthread_t threads[CORES_MAX + 1];
    atomic_int owners_waiting;

    pthread_mutex_t lock; /* over all that follows */
    pthread_cond_t work;
    GQueue turns; /* the owners that wait for nothing but a thread */
    bool stopping;
};

/* A search shares its time with those that wait behind it, even if they came after it began. */
static bool should_stop(void *argument)
{
    Job *job = argument;
    const int cores = job->workers->cores;
    const int behind =
        atomic_load(&job->owner->queue_length) + atomic_load(&job->workers->owners_waiting);
    const int rounds = 1 + (behind + cores - 1) / cores;
    const int64_t share = MAX((job->due - job->began) / rounds, SHARE_MIN_MICROS);

    return atomic_load(&job->cancelled) || g_get_monotonic_time() >= job->began + share;
}

/* Under the lock, after any change to the owner. */
static void update_turn(Workers *self, Owner *owner)
{
    const bool waits = owner->queue.length > 0 && owner->running < self->cores;

    if (waits && !owner->turn_link.data) {
        owner->turn_link.data = owner;
        g_queue_push_tail_link(&self->turns, &owner->turn_link);
        pthread_cond_signal(&self->work);
    } else if (!waits && g_steal_pointer(&owner->turn_link.data)) {
        g_queue_unlink(&self->turns, &owner->turn_link);
    }
    atomic_store(&owner->queue_length, (int)owner->queue.length);
    atomic_store(&self->owners_waiting, (int)self->turns.length);
}

/* NULL once the workers are to stop. */
static Job *take_job(Workers *self)
{
    Job *job = NULL;

    pthread_mutex_lock(&self->lock);
    while (!self->stopping && !self->turns.head)
        pthread_cond_wait(&self->work, &self->lock);
    if (!self->stopping) {
        Owner *owner = g_steal_pointer(&g_queue_pop_head_link(&self->turns)->data);
        job = g_queue_pop_head_link(&owner->queue)->data;
        job->queued = false;
        owner->running++;
        update_turn(self, owner);
    }
    pthread_mutex_unlock(&self->lock);
    return job;
}

static void hand_back(Workers *self, Job *job)
{
    pthread_mutex_lock(&self->lock);
    job->owner->running--;
    update_turn(self, job->owner);

    pthread_mutex_unlock(&self->lock);
    mailbox_post(self->mailbox, job);
}

static GameEvent decide(Engine *engine, Job *job)
{
    Skill skill = job->level == LEVEL_MEDIUM ? SKILL_MEDIUM : SKILL_STRONG;

    if (job->level == LEVEL_HARD)
        return decide_hard(engine, job->board,
                           &(Effort){.should_stop = should_stop, .context = job}, &job->rng);
    skill.should_stop = job->pressed ? should_stop : NULL;
    skill.context = job;
    return decide_with_skill(engine, job->board, &skill, &job->rng);
}

static void *work(void *argument)
{
    Workers *self = argument;
    Engine *engine = hard_new();

    mailbox_lower_priority(NICENESS);
    for (Job *job; (job = take_job(self)); hand_back(self, job)) {
        job->began = g_get_monotonic_time();
        job->decision = decide(engine, job);
    }
    hard_free(engine);
    return NULL;
}

static void job_free(gpointer data)
{
    Job *job = data;

    if (--job->owner->jobs == 0)
        g_hash_table_remove(job->workers->owners, &job->owner->number);
    board_free(job->board);
    g_free(job);
}

static void on_finished(gpointer data, gpointer argument)
{
    const Workers *self = argument;
    Job *job = data;

    if (!atomic_load(&job->cancelled))
        self->done(self->context,
                   &(SearchResult){job->ticket, job->decision, (job->began - job->asked) / 1000});
    g_hash_table_remove(self->jobs, &job->ticket.number);
}

Workers *workers_new(struct event_base *base, WorkersDone *done, void *context, GError **error)
{
    g_autofree Workers *self = g_new(Workers, 1);
    Mailbox *mailbox = mailbox_new(base, on_finished, self, error);

    if (!mailbox)
        return NULL;
    *self = (Workers){
        .done = done,
        .context = context,
        .jobs = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, job_free),
        .owners = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free),
        .mailbox = mailbox,
        .cores = (int)MIN(g_get_num_processors(), CORES_MAX),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .work = PTHREAD_COND_INITIALIZER,
    };
    return g_steal_pointer(&self);
}

void workers_free(Workers *workers)
{
    GHashTableIter jobs;
    gpointer job = NULL;

    for (g_hash_table_iter_init(&jobs, workers->jobs); g_hash_table_iter_next(&jobs, NULL, &job);)
        atomic_store(&((Job *)job)->cancelled, true);
    pthread_mutex_lock(&workers->lock);
    workers->stopping = true;
    pthread_cond_broadcast(&workers->work);
    pthread_mutex_unlock(&workers->lock);
    for (int i = 0; i < workers->thread_count; i++)
        pthread_join(workers->threads[i], NULL);
    g_hash_table_unref(workers->jobs);
    g_hash_table_unref(workers->owners);
    mailbox_free(workers->mailbox, NULL);
    g_free(workers);
}

static void add_thread_if_needed(Workers *self)
{
    if (self->thread_count < MIN(self->cores + 1, (int)g_hash_table_size(self->jobs)) &&
        pthread_create(&self->threads[self->thread_count], NULL, work, self) == 0)
        self->thread_count++;
}

static Owner *enter_owner(Workers *self, uint64_t number)
{
    Owner *owner = g_hash_table_lookup(self->owners, &number);

    if (!owner) {
        owner = g_new0(Owner, 1);
        owner->number = number;
        g_hash_table_insert(self->owners, &owner->number, owner);
    }
    owner->jobs++;
    return owner;
}

void workers_search(Workers *workers, const Search *search)
{
    Job *job = g_new(Job, 1);
    const int64_t now = g_get_monotonic_time();

    *job = (Job){.ticket = search->ticket,
                 .board = board_copy(search->board),
                 .rng = {search->seed},
                 .level = search->level,
                 .pressed = search->pressed,
                 .asked = now,
                 .due = now + search->budget * 1000,
                 .began = now,
                 .owner = enter_owner(workers, search->owner),
                 .workers = workers,
                 .link.data = job};
    g_hash_table_insert(workers->jobs, &job->ticket.number, job);
    add_thread_if_needed(workers);
    /* A system that allows no thread gets a weaker move, in place of a game that hangs. */
    if (workers->thread_count == 0) {
        job->decision = decide_easy(job->board, &job->rng);
        job->owner->running++;
        hand_back(workers, job);
        return;
    }
    pthread_mutex_lock(&workers->lock);
    job->queued = true;
    g_queue_push_tail_link(&job->owner->queue, &job->link);
    update_turn(workers, job->owner);
    pthread_mutex_unlock(&workers->lock);
}

void workers_cancel(Workers *workers, Ticket ticket)
{
    Job *job = g_hash_table_lookup(workers->jobs, &ticket.number);

    if (!job)
        return;
    atomic_store(&job->cancelled, true);
    pthread_mutex_lock(&workers->lock);
    const bool queued = job->queued;
    if (queued)
        g_queue_unlink(&job->owner->queue, &job->link);
    update_turn(workers, job->owner);
    pthread_mutex_unlock(&workers->lock);
    if (queued)
        g_hash_table_remove(workers->jobs, &ticket.number);
}
