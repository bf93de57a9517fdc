/* The computer's move, on its own copy of the board. */
#include "common/computer/decide.h"
#include "common/computer/proof.h"
#include "server/system/job_kinds.h"

enum { SHARE_MIN_MICROS = 500, PUZZLE_NODES = 2000000 };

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

/* The winning move for a hint, or else the longest defence. */
static void answer_in_puzzle(Work *work, Engine *engine, JobResult *result)
{
    const Goal goal = {WIN_BY_THREES, work->search.puzzle_moves};
    const Effort effort = {PUZZLE_NODES, pool_is_cancelled, .context = work->job};
    const Proof proof = (work->search.is_hint ? proof_quickest_win : proof_longest_defence)(
        engine, work->board, goal, &effort);

    result->refutes = proof.moves == 0;
    result->decision = game_event_of(GAME_EVENT_STONE, proof.move);
}

static bool search(void *argument, JobResult *result)
{
    Work *work = argument;
    const Search *search = &work->search;
    const bool is_timed = search->pressed || decide_takes_its_time(search->level);

    if (!g_private_get(&threads_engine))
        g_private_set(&threads_engine, hard_new());
    Engine *engine = g_private_get(&threads_engine);
    work->began = g_get_monotonic_time();
    if (search->puzzle_moves > 0)
        answer_in_puzzle(work, engine, result);
    if (search->puzzle_moves == 0 || (search->is_hint && result->refutes))
        result->decision = decide_at_level(
            engine, work->board, search->level,
            &(Effort){0, is_timed ? should_stop : NULL, .context = work}, &(Rng){search->seed});
    return true;
}

static void close_search(gpointer work)
{
    board_free(((Work *)work)->board);
    g_free(work);
}

const JobKind SEARCH_JOB = {
    .niceness = 10, .uses_all_cores = true, open_search, search, close_search};
