#include "server/system/workers.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/base/error.h"
#include "common/computer/hard.h"
#include "common/computer/simple.h"

enum { THREADS_MAX = 8, NICENESS = 10, SHARE_MIN_MICROS = 500 };

typedef struct {
    Ticket ticket;
    Board *board;
    Rng rng;
    int64_t due; /* in microseconds, like the next */
    int64_t began;
    atomic_bool cancelled;
    bool queued;
    Cell cell;
    Workers *workers;
    GList link;
} Job;

struct Workers {
    WorkersDone *done;
    void *context;
    GHashTable *jobs; /* by ticket number; the loop's alone */
    struct event *woken;
    int pipe[2];
    int threads_max;
    int thread_count;
    pthread_t threads[THREADS_MAX];
    atomic_int queue_length;

    pthread_mutex_t lock; /* over all that follows */
    pthread_cond_t work;
    GQueue queue;
    GQueue finished;
    bool stopping;
};

/* A search shares its time with those that wait behind it, even if they came after it began. */
static bool should_stop(void *argument)
{
    Job *job = argument;
    const int threads = job->workers->threads_max;
    const int rounds = 1 + (atomic_load(&job->workers->queue_length) + threads - 1) / threads;
    const int64_t share = MAX((job->due - job->began) / rounds, SHARE_MIN_MICROS);

    return atomic_load(&job->cancelled) || g_get_monotonic_time() >= job->began + share;
}

/* NULL once the workers are to stop. */
static Job *take_job(Workers *self)
{
    pthread_mutex_lock(&self->lock);
    while (!self->stopping && !self->queue.head)
        pthread_cond_wait(&self->work, &self->lock);
    Job *job = self->stopping ? NULL : g_queue_pop_head_link(&self->queue)->data;
    if (job)
        job->queued = false;
    atomic_store(&self->queue_length, (int)self->queue.length);
    pthread_mutex_unlock(&self->lock);
    return job;
}

static void hand_back(Workers *self, Job *job)
{
    pthread_mutex_lock(&self->lock);
    g_queue_push_tail_link(&self->finished, &job->link);
    pthread_mutex_unlock(&self->lock);
    /* A full pipe will wake the loop just as well. */
    while (write(self->pipe[1], "", 1) < 0 && errno == EINTR)
        continue;
}

static void *work(void *argument)
{
    Workers *self = argument;
    Engine *engine = hard_new();

#ifdef __linux__
    /* There, this lowers only the calling thread, and leaves the loop first in line. */
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
#endif
    for (Job *job; (job = take_job(self)); hand_back(self, job)) {
        job->began = g_get_monotonic_time();
        job->cell = hard_move(engine, job->board,
                              &(Effort){.should_stop = should_stop, .context = job}, &job->rng);
    }
    hard_free(engine);
    return NULL;
}

static void job_free(gpointer data)
{
    board_free(((Job *)data)->board);
    g_free(data);
}

static void on_woken(evutil_socket_t fd, short what G_GNUC_UNUSED, void *argument)
{
    Workers *self = argument;
    char signals[256];

    if (read(fd, signals, sizeof signals) < 0)
        return;
    pthread_mutex_lock(&self->lock);
    GQueue finished = self->finished;
    g_queue_init(&self->finished);
    pthread_mutex_unlock(&self->lock);

    for (GList *link; (link = g_queue_pop_head_link(&finished));) {
        Job *job = link->data;
        if (!atomic_load(&job->cancelled))
            self->done(self->context, job->ticket, job->cell);
        g_hash_table_remove(self->jobs, &job->ticket.number);
    }
}

Workers *workers_new(struct event_base *base, WorkersDone *done, void *context, GError **error)
{
    int ends[2];

    if (pipe2(ends, O_CLOEXEC | O_NONBLOCK) != 0) {
        problem_errno(error, "cannot make a pipe");
        return NULL;
    }
    Workers *self = g_new(Workers, 1);
    *self = (Workers){
        .done = done,
        .context = context,
        .jobs = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, job_free),
        .woken = event_new(base, ends[0], EV_READ | EV_PERSIST, on_woken, self),
        .pipe = {ends[0], ends[1]},
        .threads_max = (int)MIN(g_get_num_processors(), THREADS_MAX),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .work = PTHREAD_COND_INITIALIZER,
    };
    event_add(self->woken, NULL);
    return self;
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
    event_free(workers->woken);
    close(workers->pipe[0]);
    close(workers->pipe[1]);
    g_free(workers);
}

static void add_thread_if_needed(Workers *self)
{
    if (self->thread_count < MIN(self->threads_max, (int)g_hash_table_size(self->jobs)) &&
        pthread_create(&self->threads[self->thread_count], NULL, work, self) == 0)
        self->thread_count++;
}

void workers_search(Workers *workers, Ticket ticket, const Board *board, Millis budget,
                    uint64_t seed)
{
    Job *job = g_new(Job, 1);

    *job = (Job){.ticket = ticket,
                 .board = board_copy(board),
                 .rng = {seed},
                 .due = g_get_monotonic_time() + budget * 1000,
                 .workers = workers,
                 .link.data = job};
    g_hash_table_insert(workers->jobs, &job->ticket.number, job);
    add_thread_if_needed(workers);
    /* A system that allows no thread gets a weaker move, in place of a game that hangs. */
    if (workers->thread_count == 0) {
        job->cell = simple_easy_move(board, &job->rng);
        hand_back(workers, job);
        return;
    }
    pthread_mutex_lock(&workers->lock);
    job->queued = true;
    g_queue_push_tail_link(&workers->queue, &job->link);
    atomic_store(&workers->queue_length, (int)workers->queue.length);
    pthread_cond_signal(&workers->work);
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
        g_queue_unlink(&workers->queue, &job->link);
    atomic_store(&workers->queue_length, (int)workers->queue.length);
    pthread_mutex_unlock(&workers->lock);
    if (queued)
        g_hash_table_remove(workers->jobs, &ticket.number);
}
