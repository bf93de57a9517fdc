#include "server/system/reviewer.h"

#include <stdatomic.h>

#include "common/computer/review.h"

enum { NICENESS = 19 };

struct Reviewer {
    Hub *hub;
    Lane *lane;
    GHashTable *wanted; /* the jobs, by number; the lane owns them */
};

typedef struct {
    uint64_t number;
    Review *review;
    Engine *engine; /* its own, so that a game gets the same verdicts each time */
    atomic_bool cancelled;
} Job;

static bool is_cancelled(void *job)
{
    return atomic_load(&((Job *)job)->cancelled);
}

static bool step(void *job, void *self G_GNUC_UNUSED)
{
    return is_cancelled(job) || review_step(((Job *)job)->review, ((Job *)job)->engine);
}

static void finish(gpointer data, gpointer self)
{
    const Job *job = data;

    if (is_cancelled(data))
        return;
    g_hash_table_remove(((Reviewer *)self)->wanted, &job->number);
    hub_review_done(((Reviewer *)self)->hub, job->number, job->review->moves, job->review->count);
}

static void job_free(gpointer job)
{
    review_free(((Job *)job)->review);
    hard_free(((Job *)job)->engine);
    g_free(job);
}

Reviewer *reviewer_new(struct event_base *base, Hub *hub, GError **error)
{
    g_autofree Reviewer *self = g_new(Reviewer, 1);

    *self = (Reviewer){
        hub, .lane = lane_new(base, &(LaneWork){NICENESS, step, finish, job_free, self}, error)};

    if (!self->lane)
        return NULL;
    self->wanted = g_hash_table_new(g_int64_hash, g_int64_equal);
    return g_steal_pointer(&self);
}

static void cancel(gpointer number G_GNUC_UNUSED, gpointer job, gpointer unused G_GNUC_UNUSED)
{
    atomic_store(&((Job *)job)->cancelled, true);
}

void reviewer_free(Reviewer *reviewer)
{
    g_hash_table_foreach(reviewer->wanted, cancel, NULL);
    g_hash_table_unref(reviewer->wanted);
    lane_free(reviewer->lane);
    g_free(reviewer);
}

void reviewer_start(Reviewer *reviewer, uint64_t number, const Board *board)
{
    Job *job = g_new(Job, 1);

    *job = (Job){number, review_new(board), .engine = hard_new()};
    job->review->effort = (Effort){.should_stop = is_cancelled, .context = job};
    g_hash_table_insert(reviewer->wanted, &job->number, job);
    lane_add(reviewer->lane, job);
}

void reviewer_cancel(Reviewer *reviewer, uint64_t number)
{
    cancel(NULL, g_hash_table_lookup(reviewer->wanted, &number), NULL);
    g_hash_table_remove(reviewer->wanted, &number);
}
