/* Hashes passwords with Argon2id, one at a time. So a flood of logins takes one core at a low
 * priority, and the memory of one hash. */

#include <errno.h>
#include <sodium.h>
#include <string.h>

#include "server/system/job_kinds.h"

/* OWASP's figures for Argon2id. A hash states its own, so they can be raised. */
enum { PASSES = 2, MEMORY_BYTES = 19 << 20 };

G_STATIC_ASSERT(PASSWORD_HASH_SIZE == crypto_pwhash_argon2id_STRBYTES);

typedef struct {
    char *password;
    char *hash;
    char *new_password;
} Job;

static void wipe(char *secret)
{
    if (secret)
        sodium_memzero(secret, strlen(secret));
    g_free(secret);
}

static void job_free(gpointer data)
{
    Job *job = data;

    wipe(job->password);
    wipe(job->new_password);
    g_free(job->hash);
    g_free(job);
}

static bool make_hash(char hash[PASSWORD_HASH_SIZE], const char *password)
{
    return crypto_pwhash_argon2id_str(hash, password, strlen(password), PASSES, MEMORY_BYTES) == 0;
}

static bool run(void *data, JobResult *whole)
{
    Job *job = data;
    PasswordResult *result = &whole->password;

    errno = 0;
    if (job->password && job->hash)
        result->matches =
            crypto_pwhash_argon2id_str_verify(job->hash, job->password, strlen(job->password)) == 0;
    else if (job->password)
        make_hash((char[PASSWORD_HASH_SIZE]){0}, job->password);
    result->failed = !result->matches && errno == ENOMEM;
    if (job->new_password && (!job->password || result->matches))
        result->failed = !make_hash(result->new_hash, job->new_password);
    return true;
}

static void *open_job(const JobOrder *order, PoolJob *job G_GNUC_UNUSED)
{
    const PasswordCheck *check = &order->check;

    return g_memdup2(
        &(Job){g_strdup(check->password), g_strdup(check->hash), g_strdup(check->new_password)},
        sizeof(Job));
}

const JobKind PASSWORD_JOB = {.niceness = 10, .open = open_job, run, job_free};
