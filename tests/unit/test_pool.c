/* The real threads, with jobs that a test can hold. */
#include <pthread.h>

#include "server/system/pool.h"
#include "tests/unit/suites.h"

static pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
static struct event_base *base;
static Pool *pool;
static GString *finished;

static void *open_job(const JobOrder *order G_GNUC_UNUSED, PoolJob *job)
{
    return job;
}

static bool pass_gate(void *work G_GNUC_UNUSED, JobResult *result G_GNUC_UNUSED)
{
    const int64_t began = g_get_monotonic_time();

    pthread_mutex_lock(&gate);
    pthread_mutex_unlock(&gate);
    /* Turns go by the time used, so a job must use some. */
    while (g_get_monotonic_time() == began)
        continue;
    return true;
}

static void close_job(gpointer work G_GNUC_UNUSED)
{
}

static void note(void *context G_GNUC_UNUSED, const JobResult *result)
{
    g_string_append_c(finished, (char)result->ticket.number);
}

static void set_up(void)
{
    static const JobKind held = {.open = open_job, pass_gate, close_job};

    base = event_base_new();
    pool = pool_new(base, (const JobKind *const[]){&held, &held, &held, &held}, note, NULL, NULL);
    finished = g_string_new(NULL);
    pthread_mutex_lock(&gate);
}

static void tear_down(void)
{
    pool_free(pool);
    event_base_free(base);
    g_string_free(finished, TRUE);
}

/* Each letter is a job, and a capital is another address's. */
static void start(const char *letters)
{
    for (; *letters; letters++)
        pool_start(pool, &(JobOrder){{(uint64_t)*letters, .class = JOB_PASSWORD},
                                     .origin = g_ascii_isupper(*letters)});
}

static const char *finish(size_t count)
{
    pthread_mutex_unlock(&gate);
    while (finished->len < count)
        event_base_loop(base, EVLOOP_ONCE);
    return finished->str;
}

START_TEST(an_address_with_many_jobs_does_not_hold_up_another)
{
    start("abcdefgZ");
    ck_assert_int_le(strcspn(finish(8), "Z"), 1);
}

START_TEST(a_cancelled_job_gives_no_result_whether_it_runs_or_waits)
{
    start("abcd");
    pool_cancel(pool, 'a');
    pool_cancel(pool, 'c');
    ck_assert_str_eq(finish(2), "bd");
}

void add_pool_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, an_address_with_many_jobs_does_not_hold_up_another);
    tcase_add_test(tests, a_cancelled_job_gives_no_result_whether_it_runs_or_waits);
}
