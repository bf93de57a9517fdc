#include "server/system/hasher.h"

#include <errno.h>
#include <sodium.h>
#include <string.h>

/* OWASP's figures for Argon2id. A hash states its own, so they can be raised. */
enum { PASSES = 2, MEMORY_BYTES = 19 << 20 };

enum { NICENESS = 10 };

G_STATIC_ASSERT(PASSWORD_HASH_SIZE == crypto_pwhash_argon2id_STRBYTES);

typedef struct {
    char *password;
    char *hash;
    char *new_password;
    PasswordResult result;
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

static bool run(void *data, void *hub G_GNUC_UNUSED)
{
    Job *job = data;
    PasswordResult *result = &job->result;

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

static void finish(gpointer job, gpointer hub)
{
    hub_hash_done(hub, &((Job *)job)->result);
}

Lane *hasher_new(struct event_base *base, Hub *hub, GError **error)
{
    return lane_new(base, &(LaneWork){NICENESS, run, finish, job_free, hub}, error);
}

void hasher_start(Lane *hasher, const PasswordJob *job)
{
    lane_add(hasher, g_memdup2(&(Job){g_strdup(job->password),
                                      g_strdup(job->hash),
                                      g_strdup(job->new_password),
                                      {.number = job->number}},
                               sizeof(Job)));
}
