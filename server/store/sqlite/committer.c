#include "server/store/sqlite/committer.h"

#include <pthread.h>
#include <semaphore.h>

#include "server/system/mailbox.h"

struct Committer {
    CommitDone *done;
    void *context;
    Mailbox *mailbox;
    sem_t orders;          /* one for each commit, and a last one to stop */
    const Database *order; /* NULL once the thread has taken it */
    pthread_t thread;
    GError *error;
    bool busy;
};

static void *run(void *argument)
{
    Committer *self = argument;

    for (;;) {
        while (sem_wait(&self->orders) != 0)
            continue;
        if (!self->order)
            return NULL;
        database_commit(g_steal_pointer(&self->order), &self->error);
        mailbox_post(self->mailbox, self);
    }
}

static void finish(gpointer committer, gpointer unused G_GNUC_UNUSED)
{
    Committer *self = committer;
    g_autoptr(GError) error = g_steal_pointer(&self->error);

    self->busy = false;
    self->done(self->context, error);
}

static void leave(gpointer committer G_GNUC_UNUSED)
{
}

Committer *committer_new(struct event_base *base, CommitDone *done, void *context)
{
    g_autofree Committer *self = g_new(Committer, 1);

    *self = (Committer){done, context, .mailbox = mailbox_new(base, finish, NULL, NULL)};
    if (!self->mailbox)
        return NULL;
    sem_init(&self->orders, 0, 0);
    if (pthread_create(&self->thread, NULL, run, self) == 0)
        return g_steal_pointer(&self);
    sem_destroy(&self->orders);
    mailbox_free(self->mailbox, leave);
    return NULL;
}

void committer_free(Committer *self)
{
    sem_post(&self->orders);
    pthread_join(self->thread, NULL);
    if (self->busy)
        finish(self, NULL);
    sem_destroy(&self->orders);
    mailbox_free(self->mailbox, leave);
    g_free(self);
}

void committer_start(Committer *self, const Database *database)
{
    self->busy = true;
    self->order = database;
    sem_post(&self->orders);
}

bool committer_is_busy(const Committer *self)
{
    return self->busy;
}
