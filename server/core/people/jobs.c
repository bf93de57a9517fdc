#include "server/core/people/jobs.h"

#include <sodium.h>
#include <string.h>

#include "server/core/people/scheduler.h"

static const struct {
    int in_all;
    int an_address;
    int trusted;
} BOUNDS[JOB_KINDS] = {[JOB_HASH] = {64, 1, 8}, [JOB_REVIEW] = {12, 4, 4}};

static void free_job(gpointer data)
{
    Job *job = data;

    if (job->new_password)
        sodium_memzero(job->new_password, strlen(job->new_password));
    g_free(job->new_password);
    g_free((Judgement *)job->review.moves);
    g_free(job);
}

GHashTable *jobs_new(void)
{
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_job);
}

Admission jobs_admission(const Hub *hub, const Peer *peer, JobKind kind)
{
    const int own = peer->origin->jobs[kind];

    if (origin_is_trusted(peer->origin))
        return own < BOUNDS[kind].trusted ? ADMISSION_NOW : ADMISSION_LATER;
    if (own == 0)
        return hub->job_counts[kind] < BOUNDS[kind].in_all ? ADMISSION_NOW : ADMISSION_FULL;
    /* Half of the places are kept for those who have none. */
    return own < BOUNDS[kind].an_address && hub->job_counts[kind] < BOUNDS[kind].in_all / 2
               ? ADMISSION_NOW
               : ADMISSION_LATER;
}

static Job *start(Hub *hub, Peer *peer, JobKind kind)
{
    Job *job = g_new(Job, 1);

    *job = (Job){peer->number, kind, .peer = peer, .origin = peer->origin};
    g_hash_table_insert(hub->jobs, &job->number, job);
    peer->origin->jobs[kind]++;
    hub->job_counts[kind]++;
    peer->hold = HOLD_JOB;
    return job;
}

void jobs_start_hashing(Hub *hub, Peer *peer, PasswordJob work)
{
    Job *job = start(hub, peer, JOB_HASH);

    job->new_password = g_strdup(work.new_password);
    g_strlcpy(job->hash, work.hash ? work.hash : "", sizeof job->hash);
    work.number = job->number;
    hub->ports.hash(hub->ports.context, &work);
}

void jobs_start_review(Hub *hub, Peer *peer, const StoredGame *game)
{
    Job *job = start(hub, peer, JOB_REVIEW);

    g_strlcpy(job->review.game, game->id, sizeof job->review.game);
    job->review.rules = game->board->rules;
    job->review.first = game->board->first;
    hub->ports.review(hub->ports.context, job->number, game->board);
}

static void forget(Hub *hub, Job *job)
{
    hub->job_counts[job->kind]--;
    origins_end_job(hub, job->origin, job->kind);
    g_hash_table_remove(hub->jobs, &job->number);
}

static void complete(Hub *hub, Job *job)
{
    job->done = true;
    if (job->peer)
        scheduler_release(hub, job->peer);
    else
        forget(hub, job);
}

void jobs_take_hash(Hub *hub, const PasswordResult *result)
{
    Job *job = g_hash_table_lookup(hub->jobs, &result->number);

    job->result = *result;
    complete(hub, job);
}

void jobs_take_review(Hub *hub, uint64_t number, const Judgement *moves, int count)
{
    Job *job = g_hash_table_lookup(hub->jobs, &number);

    job->review.moves = g_memdup2(moves, (size_t)count * sizeof *moves);
    job->review.count = count;
    complete(hub, job);
}

const Job *jobs_find(const Hub *hub, const Peer *peer)
{
    return g_hash_table_lookup(hub->jobs, &peer->number);
}

void jobs_finish(Hub *hub, const Peer *peer)
{
    Job *job = peer->origin->jobs[JOB_HASH] + peer->origin->jobs[JOB_REVIEW] > 0
                   ? g_hash_table_lookup(hub->jobs, &peer->number)
                   : NULL;

    if (job && !job->done && job->kind == JOB_REVIEW)
        hub->ports.cancel_review(hub->ports.context, job->number);
    if (job && (job->done || job->kind == JOB_REVIEW))
        forget(hub, job);
    else if (job)
        job->peer = NULL;
}

void jobs_interrupt_review(Hub *hub, Peer *peer)
{
    const Job *job = peer->hold == HOLD_JOB ? jobs_find(hub, peer) : NULL;

    if (!job || job->kind != JOB_REVIEW)
        return;
    jobs_finish(hub, peer);
    scheduler_release(hub, peer);
}
