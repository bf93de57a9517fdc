/* An analysis, in short steps, on a thread that gives way to every other. */
#include "common/computer/analysis.h"
#include "server/system/job_kinds.h"

typedef struct {
    PoolJob *job;
    Analysis *analysis;
    int64_t due; /* in microseconds */
} Work;

/* All analyses share it, so one that is asked for again goes on where the last has stopped. */
static GPrivate threads_engine = G_PRIVATE_INIT((GDestroyNotify)hard_free);

static bool should_stop(void *argument)
{
    const Work *work = argument;

    return pool_is_cancelled(work->job) || g_get_monotonic_time() >= work->due;
}

static void *open_analysis(const JobOrder *order, PoolJob *job)
{
    Work *work = g_new(Work, 1);

    *work = (Work){job, analysis_new(order->board, order->search.lines),
                   g_get_monotonic_time() + order->search.budget * 1000};
    work->analysis->effort = (Effort){.should_stop = should_stop, .context = work};
    return work;
}

static bool look_deeper(void *argument, JobResult *result)
{
    Work *work = argument;
    Analysis *analysis = work->analysis;

    if (!g_private_get(&threads_engine))
        g_private_set(&threads_engine, hard_new());
    if (analysis->steps == 0 || !should_stop(work))
        analysis_step(analysis, g_private_get(&threads_engine));
    result->best = &analysis->best;
    return analysis->best.final || should_stop(work);
}

static void close_analysis(gpointer work)
{
    analysis_free(((Work *)work)->analysis);
    g_free(work);
}

const JobKind ANALYSIS_JOB = {.niceness = 19, .open = open_analysis, look_deeper, close_analysis};
