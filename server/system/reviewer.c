#include "server/system/reviewer.h"

#include "common/computer/review.h"

enum { NICENESS = 19 };

struct Reviewer {
    Hub *hub;
    Lane *lane;
};

typedef struct {
    uint64_t number;
    Review *review;
    Engine *engine; /* its own, so that a game gets the same verdicts each time */
} Job;

static bool step(void *job, void *self G_GNUC_UNUSED)
{
    return review_step(((Job *)job)->review, ((Job *)job)->engine);
}

static void finish(gpointer data, gpointer self)
{
    const Job *job = data;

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

    return self->lane ? g_steal_pointer(&self) : NULL;
}

void reviewer_free(Reviewer *reviewer)
{
    lane_free(reviewer->lane);

    g_free(reviewer);
}

void reviewer_start(Reviewer *reviewer, uint64_t number, const Board *board)
{
    lane_add(reviewer->lane, g_memdup2(&(Job){number, review_new(board), hard_new()}, sizeof(Job)));
}
