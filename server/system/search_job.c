/* The computer's move, on its own copy of the board. */
#include "common/computer/decide.h"
#include "server/system/job_kinds.h"

enum { SHARE_MIN_MICROS = 500 };

typedef struct {
    PoolJob *job;
    Board *board;
    Search search;
    int64_t due; /* in microseconds, like the next */
    int64_t began;
} Work;

static GPrivate threads_engine = G_PRIVATE_INIT((GDestroyNotify)hard_free);

/* A search shares its time with those that wait behind it, even if they came after it began. */
static bool should_stop(void *argument)
{
    const Work *work = argument;
    const int64_t share = (work->due - work->began) / (1 + pool_backlog(work->job));

    return pool_is_cancelled(work->job) ||
           g_get_monotonic_time() >= work->began + MAX(share, SHARE_MIN_MICROS);
}

static void *open_search(const JobOrder *order, PoolJob *job)
{
    return g_memdup2(&(Work){job, board_copy(order->board), order->search,
                             .due = g_get_monotonic_time() + order->search.budget * 1000},
                     sizeof(Work));
}

static bool search(void *argument, JobResult *result)
{
    Work *work = argument;
    Skill skill = work->search.level == LEVEL_MEDIUM ? SKILL_MEDIUM : SKILL_STRONG;
    Rng rng = {work->search.seed};

    if (!g_private_get(&threads_engine))
        g_private_set(&threads_engine, hard_new());
    Engine *engine = g_private_get(&threads_engine);

    work->began = g_get_monotonic_time();
    skill.should_stop = work->search.pressed ? should_stop : NULL;
    skill.context = work;
    result->decision =
        work->search.level == LEVEL_HARD
            ? decide_hard(engine, work->board,
                          &(Effort){.should_stop = should_stop, .context = work}, &rng)
            : decide_with_skill(engine, work->board, &skill, &rng);
    return true;
}

static void close_search(gpointer work)
{
    board_free(((Work *)work)->board);
    g_free(work);
}

const JobKind SEARCH_JOB = {
    .niceness = 10, .uses_all_cores = true, open_search, search, close_search};
