#include "server/system/hasher.h"

#include <errno.h>
#include <pthread.h>
#include <sodium.h>
#include <string.h>

#include "server/system/mailbox.h"

/* OWASP's figures for Argon2id. A hash states its own, so they can be raised. */
enum { PASSES = 2, MEMORY_BYTES = 19 << 20 };

G_STATIC_ASSERT(PASSWORD_HASH_SIZE == crypto_pwhash_argon2id_STRBYTES);

typedef struct {
    char *password;
    char *hash;
    char *new_password;
    PasswordResult result;
} Job;

struct Hasher {
    HasherDone *done;
    void *context;
    Mailbox *mailbox;
    bool started;
    pthread_t thread;
    pthread_mutex_t lock; /* over all that follows */
    pthread_cond_t work;
    GQueue jobs;
    bool stopping;
};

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

static void run(Job *job)
{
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
}

/* NULL once it is to stop. */
static Job *take_job(Hasher *self)
{
    pthread_mutex_lock(&self->lock);
    while (!self->stopping && !self->jobs.head)
        pthread_cond_wait(&self->work, &self->lock);
    Job *job = self->stopping ? NULL : g_queue_pop_head(&self->jobs);
    pthread_mutex_unlock(&self->lock);
    return job;
}

static void *work(void *argument)
{
    Hasher *self = argument;

    mailbox_lower_priority();
    for (Job *job; (job = take_job(self)); mailbox_post(self->mailbox, job))
        run(job);
    return NULL;
}

static void on_finished(gpointer job, gpointer argument)
{
    const Hasher *self = argument;

    self->done(self->context, &((Job *)job)->result);
    job_free(job);
}

Hasher *hasher_new(struct event_base *base, HasherDone *done, void *context, GError **error)
{
    g_autofree Hasher *self = g_new(Hasher, 1);

    *self = (Hasher){done, context, mailbox_new(base, on_finished, self, error),
                     .lock = PTHREAD_MUTEX_INITIALIZER, .work = PTHREAD_COND_INITIALIZER};
    return self->mailbox ? g_steal_pointer(&self) : NULL;
}

void hasher_free(Hasher *hasher)
{
    pthread_mutex_lock(&hasher->lock);
    hasher->stopping = true;
    pthread_cond_signal(&hasher->work);
    pthread_mutex_unlock(&hasher->lock);
    if (hasher->started)
        pthread_join(hasher->thread, NULL);
    g_queue_clear_full(&hasher->jobs, job_free);
    mailbox_free(hasher->mailbox, job_free);
    g_free(hasher);
}

void hasher_start(Hasher *hasher, const PasswordJob *job)
{
    Job *own = g_new(Job, 1);

    hasher->started = hasher->started || pthread_create(&hasher->thread, NULL, work, hasher) == 0;
    *own = (Job){g_strdup(job->password),
                 g_strdup(job->hash),
                 g_strdup(job->new_password),
                 {job->number, .failed = !hasher->started}};
    if (!hasher->started) {
        mailbox_post(hasher->mailbox, own);
        return;
    }
    pthread_mutex_lock(&hasher->lock);
    g_queue_push_tail(&hasher->jobs, own);
    pthread_cond_signal(&hasher->work);
    pthread_mutex_unlock(&hasher->lock);
}
