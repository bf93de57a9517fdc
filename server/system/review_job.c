/* A review, a move at a step, on a thread that gives way to every other. */
#include "common/computer/review.h"
#include "server/system/job_kinds.h"

typedef struct {
    Review *review;
    Engine *engine; /* its own, so that a game gets the same verdicts each time */
} Work;

static void *open_review(const JobOrder *order, PoolJob *job)
{
    Review *review = review_new(order->board);

    review->effort = (Effort){.should_stop = pool_is_cancelled, .context = job};
    return g_memdup2(&(Work){review, hard_new()}, sizeof(Work));
}

static bool judge_a_move(void *argument, JobResult *result)
{
    const Work *work = argument;

    result->moves = work->review->moves;
    return review_step(work->review, work->engine);
}

static void close_review(gpointer work)
{
    review_free(((Work *)work)->review);
    hard_free(((Work *)work)->engine);
    g_free(work);
}

const JobKind REVIEW_JOB = {.niceness = 19, .open = open_review, judge_a_move, close_review};
