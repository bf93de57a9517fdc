#include "server/system/reviewer.h"

#include "common/computer/review.h"

enum { NICENESS = 19 };

struct Reviewer {
    Hub *hub;
    Engine *engine;
    Lane *lane;
};

typedef struct {
    uint64_t number;
    Review *review;
} Job;

static bool step(void *job, void *self)
{
    return review_step(((Job *)job)->review, ((Reviewer *)self)->engine);
}

static void finish(gpointer data, gpointer self)
{
    const Job *job = data;

    hub_review_done(((Reviewer *)self)->hub, job->number, job->review->moves, job->review->count);
}

static void job_free(gpointer job)
{
    review_free(((Job *)job)->review);
    g_free(job);
}

Reviewer *reviewer_new(struct event_base *base, Hub *hub, GError **error)
{
    g_autofree Reviewer *self = g_new(Reviewer, 1);

    *self = (Reviewer){
        hub, .lane = lane_new(base, &(LaneWork){NICENESS, step, finish, job_free, self}, error)};
    self->engine = self->lane ? hard_new() : NULL;
    return self->lane ? g_steal_pointer(&self) : NULL;
}

void reviewer_free(Reviewer *reviewer)
{
    lane_free(reviewer->lane);
    hard_free(reviewer->engine);
    g_free(reviewer);
}

void reviewer_start(Reviewer *reviewer, uint64_t number, const Board *board)
{
    lane_add(reviewer->lane, g_memdup2(&(Job){number, review_new(board)}, sizeof(Job)));
}
