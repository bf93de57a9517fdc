#include "server/core/jobs/jobs.h"

#include <sodium.h>
#include <string.h>

static const struct {
    int in_all;
    int per_address;
    int trusted;
} BOUNDS[JOB_CLASSES] = {
    [JOB_PASSWORD] = {64, 1, 8}, [JOB_REVIEW] = {12, 4, 4}, [JOB_ANALYSIS] = {256, 16, 64}};

static void free_job(gpointer data)
{
    Job *job = data;

    if (job->new_password)
        sodium_memzero(job->new_password, strlen(job->new_password));
    g_free(job->new_password);
    g_free((Judgement *)job->review.moves);
    g_free(job->best);
    g_free(job);
}

GHashTable *jobs_new(void)
{
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_job);
}

Admission jobs_admission(const Hub *hub, const Peer *peer, JobClass kind)
{
    const int own = peer->client.origin->jobs[kind];

    if (origin_is_trusted(peer->client.origin))
        return own < BOUNDS[kind].trusted ? ADMISSION_NOW : ADMISSION_LATER;
    if (own == 0)
        return hub->job_counts[kind] < BOUNDS[kind].in_all ? ADMISSION_NOW : ADMISSION_FULL;
    /* Half of the places are kept for those who have none. */
    return own < BOUNDS[kind].per_address && hub->job_counts[kind] < BOUNDS[kind].in_all / 2
               ? ADMISSION_NOW
               : ADMISSION_LATER;
}

static Job *start(Hub *hub, Peer *peer, JobOrder order)
{
    const JobClass class = order.ticket.class;
    Job *job = g_new(Job, 1);

    order.ticket.number = ++hub->last_job;
    order.origin = peer->client.origin->number;
    *job = (Job){order.ticket, .peer = peer};
    g_hash_table_insert(hub->jobs, &job->ticket.number, job);
    peer->client.origin->jobs[class]++;
    hub->job_counts[class]++;
    peer->hold = HOLD_JOB;
    hub->ports.start_job(hub->ports.context, &order);
    return peer_extras(peer)->job = job;
}

void jobs_start_check(Hub *hub, Peer *peer, PasswordCheck check)
{
    Job *job = start(hub, peer, (JobOrder){.ticket.class = JOB_PASSWORD, .check = check});

    job->new_password = g_strdup(check.new_password);
    g_strlcpy(job->hash, check.hash ? check.hash : "", sizeof job->hash);
}

void jobs_start_review(Hub *hub, Peer *peer, const Board *board, const char *id)
{
    Job *job = start(hub, peer, (JobOrder){.ticket.class = JOB_REVIEW, .board = board});

    job->review = (ReviewView){.rules = board->rules, .first = board->first, .count = board->ply};
    g_strlcpy(job->review.game, id, sizeof job->review.game);
}

void jobs_start_analysis(Hub *hub, Peer *peer, const Board *board, int lines, Millis budget)
{
    start(hub, peer,
          (JobOrder){
              .ticket.class = JOB_ANALYSIS, .board = board, .search = {budget, .lines = lines}});
}

void jobs_take_result(Hub *hub, const JobResult *result)
{
    Job *job = g_hash_table_lookup(hub->jobs, &result->ticket.number);

    if (!job)
        return;
    job->result = result->password;
    job->review.moves = g_memdup2(result->moves, (size_t)job->review.count * sizeof(Judgement));
    job->best = g_memdup2(result->best, sizeof *result->best);
    job->done = true;
    peer_release(hub, job->peer);
}

const Job *jobs_find(const Peer *peer)
{
    return peer->extras ? peer->extras->job : NULL;
}

void jobs_finish(Hub *hub, const Peer *peer)
{
    const Job *job = peer->extras ? g_steal_pointer(&peer->extras->job) : NULL;

    if (!job)
        return;
    if (!job->done)
        hub->ports.cancel_job(hub->ports.context, job->ticket.number);
    hub->job_counts[job->ticket.class]--;
    peer->client.origin->jobs[job->ticket.class]--;
    g_hash_table_remove(hub->jobs, &job->ticket.number);
}

void jobs_interrupt_judging(Hub *hub, Peer *peer)
{
    const Job *job = peer->hold == HOLD_JOB ? jobs_find(peer) : NULL;

    if (!job || job->ticket.class == JOB_PASSWORD)
        return;
    jobs_finish(hub, peer);
    peer_release(hub, peer);
}
